#include "call/call.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "arch/layout.h"

void call_free(struct function_call *call)
{
    if (!call)
        return;
    free(call->function);
    for (unsigned i = 0; i < call->value_count; i++)
        free(call->values[i].text);
    free(call->values);
    free(call);
}

/* Zen's L1 cache tells the lines of a set apart by a hash of address bits 12 to 27, so buffers that
 * were whole strides apart would evict each other. Each gets its own pages within those bits, past
 * the ones that a small file's data has. */
uint64_t call_guard_address(unsigned index)
{
    enum {
        FIRST_STRIDE = 16,
        FIRST_PAGE = 96,
        PAGES_APART = 9, /* a buffer that fills the cache spans so many */
    };
    return (FIRST_STRIDE + index) * BUFFER_STRIDE +
           (FIRST_PAGE + PAGES_APART * index) * (uint64_t)getpagesize();
}

uint64_t call_guarded_start(unsigned index, uint64_t size, unsigned offset)
{
    return call_guard_address(index) - roundup(size + offset, CACHE_LINE_BYTES) + offset;
}
