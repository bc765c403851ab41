#include "engine/alignments.h"

#include <stdlib.h>
#include <sys/param.h>

#include "arch/rewrite.h"
#include "loop/native_code.h"

enum {
    LINE_BYTES = 64,
    PAGE_BYTES = 4096,
    MAX_SHIFTS = 5,
};

static unsigned list_shifts(const struct run_options *options, uint32_t shifts[MAX_SHIFTS])
{
    const struct target *target = &options->program->native->target;
    uint32_t unit = MAX(target->module->code_alignment, arch_code_alignment);
    if (options->request->alignment) {
        shifts[0] = -options->program->native_start % PAGE_BYTES;
        return 1;
    }
    unsigned count = MIN(MAX_SHIFTS, MAX(LINE_BYTES / unit, 1));
    for (unsigned i = 0; i < count; i++)
        shifts[i] = (i * LINE_BYTES + count / 2) / count / unit * unit;
    return count;
}

static int by_trust_and_cycles(const void *a, const void *b)
{
    const struct result *left = &((const struct reading *)a)->result;
    const struct result *right = &((const struct reading *)b)->result;
    if ((left->doubt == DOUBT_NONE) != (right->doubt == DOUBT_NONE))
        return left->doubt == DOUBT_NONE ? -1 : 1;
    return (left->cycles.value > right->cycles.value) - (left->cycles.value < right->cycles.value);
}

/* Of the trusted readings, if at least half are; otherwise the median of the others. */
static struct reading *find_typical(struct reading *readings, unsigned count)
{
    qsort(readings, count, sizeof *readings, by_trust_and_cycles);
    double cycles[MAX_SHIFTS];
    unsigned trusted = 0;
    for (; trusted < count && readings[trusted].result.doubt == DOUBT_NONE; trusted++)
        cycles[trusted] = readings[trusted].result.cycles.value;
    if (2 * trusted < count)
        return &readings[(trusted + count - 1) / 2];
    struct reading *typical = &readings[modes_typical(cycles, trusted)];
    struct mode modes[MAX_MODES];
    unsigned mode_count = modes_find(modes, cycles, trusted, 1, "alignment");
    struct result *result = &typical->result;
    result->mode_count = modes_nest(result->modes, result->mode_count, modes, mode_count);
    return typical;
}

static void leave_out_caller(struct result *result, const struct native *native)
{
    for (size_t i = 0; i < result->figure_count; i++) {
        struct figure *figure = &result->figures[i];
        if (figure->kind != FIGURE_INSTRUCTIONS)
            continue;
        figure->interval.value -= native->caller_instructions;
        figure->interval.low -= native->caller_instructions;
        figure->interval.high -= native->caller_instructions;
    }
}

static void doubt_forced_loop(struct reading *reading)
{
    reading->result.doubt = DOUBT_FORCED;
    notes_add(
        &reading->warnings, "loop_forced",
        "this loop ends after a few iterations and was kept going, so the figure lacks the cost "
        "of ending it; measure the loop around it, or a whole call");
}

bool alignments_measure(struct measurer *measurer, const struct run_options *options,
                        struct reading *reading, struct failure *failure)
{
    uint32_t shifts[MAX_SHIFTS];
    unsigned count = list_shifts(options, shifts);
    struct run_options each = *options;
    each.patience_ms =
        howmany(options->patience_ms ? options->patience_ms : options->request->budget_ms, count);
    struct reading readings[MAX_SHIFTS] = {0};
    bool sound = true;
    for (unsigned i = 0; sound && i < count; i++) {
        native_build_timed(options->program->native, shifts[i]);
        sound = run_measure(measurer, &each, &readings[i], failure);
    }
    if (sound)
        reading_exchange(reading, find_typical(readings, count));
    if (sound && native_is_forced(options->program->native))
        doubt_forced_loop(reading);
    reading->result.unroll = 1;
    leave_out_caller(&reading->result, options->program->native);
    for (unsigned i = 0; i < count; i++)
        reading_free(&readings[i]);
    return sound;
}
