/* call: {i32[n] n}, 3; n: 6144 */
#include <stddef.h>

struct vector {
    unsigned *items;
    size_t count;
};

void vector_offset(struct vector *vector, unsigned offset)
{
    for (size_t i = 0; i < vector->count; i++)
        vector->items[i] += offset;
}
