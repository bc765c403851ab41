#include "runner/hosted/calls.h"

#include <string.h>

#include "runner/hosted/linking.h"
#include "runner/run_loop.h"
#include "runner/system.h"

/* Both ABIs give integers and floats their registers apart, and pass variadic arguments as they do
 * others. So the order between the two kinds does not matter. */
typedef uint64_t any_function(uint64_t, ...);
typedef void call_loop(uint64_t count);

volatile enum call_stage calls_stage;
static any_function *function;
static uint64_t integers[MAX_INTEGER_ARGUMENTS];
static double floats[MAX_FLOAT_ARGUMENTS]; /* a float is in the low half */
static call_loop *chosen_loop;

#define INTEGERS_1 integers[0]
#define INTEGERS_2 INTEGERS_1, integers[1]
#define INTEGERS_3 INTEGERS_2, integers[2]
#define INTEGERS_4 INTEGERS_3, integers[3]
#define INTEGERS_6 INTEGERS_4, integers[4], integers[5]
#define INTEGERS_8 INTEGERS_6, integers[6], integers[7]
#define INTEGERS_12 INTEGERS_8, integers[8], integers[9], integers[10], integers[11]
#define FLOATS_0
#define FLOATS_1 , floats[0]
#define FLOATS_3 FLOATS_1, floats[1], floats[2]
#define FLOATS_8 FLOATS_3, floats[3], floats[4], floats[5], floats[6], floats[7]

/* The loop that a program would have, for several numbers of arguments, so that a short function
 * does not pay for setting registers that it never reads. */
#define DEFINE_LOOP(i, f)                                                   \
    __attribute__((aligned(64))) static void loop_##i##_##f(uint64_t count) \
    {                                                                       \
        for (any_function *callee = function; count; count--)               \
            callee(INTEGERS_##i FLOATS_##f);                                \
    }
#define LIST_LOOP(i, f) {i, f, loop_##i##_##f},
#define WITH_FLOATS(each, i) each(i, 0) each(i, 1) each(i, 3) each(i, 8)
#define ALL_LOOPS(each)  \
    WITH_FLOATS(each, 1) \
    WITH_FLOATS(each, 2) \
    WITH_FLOATS(each, 3) \
    WITH_FLOATS(each, 4) WITH_FLOATS(each, 6) WITH_FLOATS(each, 8) WITH_FLOATS(each, 12)

ALL_LOOPS(DEFINE_LOOP)

static call_loop *choose_loop(const struct call_plan *call)
{
    static const struct {
        unsigned integer_count, float_count;
        call_loop *loop;
    } loops[] = {ALL_LOOPS(LIST_LOOP)};
    size_t i = 0;
    while (loops[i].integer_count < call->integer_count || loops[i].float_count < call->float_count)
        i++;
    return loops[i].loop;
}

bool calls_prepare(void)
{
    const struct call_plan *call = &the_plan()->call;
    memcpy(integers, call->integers, sizeof integers);
    memcpy(floats, call->floats, sizeof floats);
    chosen_loop = choose_loop(call);
    linking_bind();
    calls_stage = STAGE_CONSTRUCTING;
    linking_construct();
    function = (any_function *)linking_resolve(&call->function);
    calls_stage = STAGE_LATER_CALLS;
    return function;
}

uint64_t calls_function(void)
{
    return (uint64_t)function;
}

void calls_make_first(uint64_t *integer, uint64_t *floating)
{
    calls_stage = STAGE_FIRST_CALL;
    *integer = function(INTEGERS_12 FLOATS_8);
    double result = last_float_result();
    memcpy(floating, &result, sizeof result);
    calls_stage = STAGE_LATER_CALLS;
}

uint64_t calls_time(uint64_t count)
{
    uint64_t start = running_ticks();
    native_fence();
    chosen_loop(count);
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
