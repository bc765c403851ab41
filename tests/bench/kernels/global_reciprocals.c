/* elements: 1536; stride: 8 */
#define COUNT 1536

double input[COUNT], output[COUNT];

void global_reciprocals(void)
{
    for (int i = 0; i < COUNT; i++)
        output[i] = 1 / (3 + input[i] * input[i]);
}
