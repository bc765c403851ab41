/* call: chain[16384], n; n: 2048; data: given */
struct node {
    struct node *next;
    unsigned long value;
};

unsigned long list_sum(const struct node *node, int limit)
{
    unsigned long sum = 0;
    for (; node && limit > 0; node = node->next, limit--)
        sum += node->value;
    return sum;
}
