#include "runner/hosted/calls.h"

#include <string.h>

#include "runner/hosted/linking.h"
#include "runner/run_loop.h"
#include "runner/system.h"

typedef void call_loop(uint64_t count, uint64_t callee);

volatile enum call_stage calls_stage;
static uint64_t function;
static call_loop *loop;

bool calls_prepare(void)
{
    const struct call_plan *call = &the_plan()->call;
    loop = (call_loop *)(IMAGE_ADDRESS + call->loop);
    linking_bind();
    calls_stage = STAGE_CONSTRUCTING;
    linking_construct();
    function = linking_resolve(&call->function);
    calls_stage = STAGE_LATER_CALLS;
    return function;
}

uint64_t calls_function(void)
{
    return function;
}

void calls_make_first(struct call_result *result)
{
    calls_stage = STAGE_FIRST_CALL;
    loop(1, function);
    *result = *(const struct call_result *)CALL_RESULT_ADDRESS;
    calls_stage = STAGE_LATER_CALLS;
}

uint64_t calls_time(uint64_t count)
{
    uint64_t start = running_ticks();
    native_fence();
    if (count)
        loop(count, function);
    return running_ticks() - start;
}

void calls_renew(uint32_t regions, bool is_fresh)
{
    static uint64_t draws;
    draws++;
    for (; regions; regions &= regions - 1) {
        const struct region *region = &the_plan()->regions[__builtin_ctz(regions)];
        char *own = (char *)region->address, *copy = (char *)COPY_ADDRESS;
        memcpy(copy, own, region->size);
        memory_fill(region, draws);
        memcpy(is_fresh ? copy : own, is_fresh ? own : copy, region->size);
        /* Both ways end alike, for the sake of the caches. */
        memcpy(copy, own, region->size);
        memcpy(own, copy, region->size);
    }
    __atomic_thread_fence(__ATOMIC_SEQ_CST); /* those stores are not the call's */
}
