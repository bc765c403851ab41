#include "engine/execution_counts.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "engine/run.h"
#include "loop/native_code.h"
#include "snippet/counted.h"

enum {
    /* A snippet is counted for about as long as one of its samples lasts. */
    COUNTED_CYCLES = 8000,
    /* Counting makes code several times slower, so a slower pass is not counted. */
    SLOWEST_PASS_CYCLES = 20000000,
};

/* The difference between the runs leaves out what only the first or the last trip does. */
static double share_of(const struct block_counts *counts, int counter)
{
    double more = (double)counts->twice[counter] - (double)counts->once[counter];
    return more > 0 ? more / (double)(counts->twice[0] - counts->once[0])
                    : (double)counts->twice[counter] / (double)counts->twice[0];
}

static void apply(struct snippet *snippet, const struct block_counts *counts)
{
    for (size_t i = 0; i < snippet->part_count; i++)
        if (snippet->parts[i].counter != NO_COUNTER)
            snippet->parts[i].executed = share_of(counts, snippet->parts[i].counter);
}

/* The emulator may be a trip or two out, but the count must not depend on the data. */
static bool adopt_trips(struct native *native, const struct block_counts *counts)
{
    uint64_t shorter = counts->once[0] / counts->repeats,
             longer = counts->twice[0] / counts->repeats;
    uint64_t meant = native->counts[1].trips - native->counts[0].trips;
    if (native->bound == BOUND_BY_CALLS)
        return longer > shorter;
    if (counts->once[0] % counts->repeats || counts->twice[0] % counts->repeats ||
        longer <= shorter + meant / 2 || longer > shorter + 2 * meant + 2)
        return false;
    native->counted_trips[0] = shorter;
    native->counted_trips[1] = longer;
    return true;
}

static bool count_native(const struct task *task, struct block_counts *counts,
                         struct failure *failure)
{
    const struct program *program = &task->outcome->program;
    native_build_counted(program->native);
    struct plan_input input = program_plan_input(program, task->request, true);
    input.counted_trips = 1;
    return run_count_blocks(task->measurer, program, &input, task->request->budget_ms, counts,
                            failure) &&
           (adopt_trips(program->native, counts) ||
            error_set(
                &failure->error, "fault",
                "the loop ends by itself after too few iterations, or after a different number "
                "each time; give other data, or `loop_body` false to measure a whole call"));
}

/* Another way may avoid a fault. After a timeout there is no time for one. */
static bool is_fault(const struct failure *failure)
{
    return strcmp(failure->error.code, "fault") == 0;
}

bool execution_counts_of_native(const struct task *task)
{
    struct program *program = &task->outcome->program;
    struct failure *first = &task->outcome->failure, later = {.offset = -1};
    AUTO_FREE struct block_counts *counts = xcalloc(1, sizeof *counts);
    for (struct failure *failure = first; !count_native(task, counts, failure); failure = &later) {
        if (!is_fault(failure)) {
            *first = *failure;
            return false;
        }
        if (!native_find_strategy(program->native, snippet_code(&program->setup), &later.error))
            return false;
    }
    *first = (struct failure){.offset = -1};
    apply(&program->snippet, counts);
    if (program->native->bound == BOUND_BY_CALLS) /* a call may recur */
        for (size_t i = 0; i < program->snippet.part_count; i++)
            program->snippet.parts[i].executed *= (double)(counts->twice[0] - counts->once[0]) /
                                                  (double)counts->repeats /
                                                  native_passes(program->native);
    program_describe_native(program, &task->outcome->warnings);
    return true;
}

void execution_counts_of_snippet(const struct task *task, const struct result *result)
{
    struct program *program = &task->outcome->program;
    __attribute__((cleanup(snippet_free))) struct snippet counted = {0};
    if (!snippet_can_skip(&program->snippet) || result->cycles.value > SLOWEST_PASS_CYCLES ||
        !snippet_add_counters(&program->snippet, MAX_COUNTERS, &counted))
        return;
    struct plan_input input = program_plan_input(program, task->request, result->straight);
    input.code = snippet_code(&counted);
    input.unroll = MAX(MIN(result->unroll, MAX_UNROLLED_BYTES / counted.bytes.size), 1);
    input.counter_count = MIN(program->snippet.part_count + 1, MAX_COUNTERS);
    input.counted_trips =
        1 + (uint32_t)(COUNTED_CYCLES / (1 + result->cycles.value * input.unroll));
    AUTO_FREE struct block_counts *counts = xcalloc(1, sizeof *counts);
    struct failure failure;
    if (counted.bytes.size <= MAX_UNROLLED_BYTES &&
        run_count_blocks(task->measurer, NULL, &input, task->request->budget_ms, counts,
                         &failure) &&
        counts->twice[0] > counts->once[0])
        apply(&program->snippet, counts);
}
