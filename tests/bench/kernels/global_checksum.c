/* elements: 4096; stride: 4 */
unsigned words[4096];

unsigned global_checksum(void)
{
    unsigned sum = 0;
    for (int i = 0; i < 4096; i++)
        sum = (sum << 1 | sum >> 31) ^ words[i];
    return sum;
}
