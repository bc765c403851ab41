#include "engine/alignments.h"

#include <sys/param.h>

#include "arch/layout.h"
#include "arch/rewrite.h"
#include "engine/series.h"
#include "loop/native_code.h"

enum {
    PAGE_BYTES = 4096,
};

static unsigned list_shifts(const struct run_options *options, uint32_t shifts[MAX_SERIES])
{
    const struct target *target = &options->program->native->target;
    uint32_t unit = MAX(target->module->code_alignment, arch_code_alignment);
    if (options->request->alignment) {
        shifts[0] = -options->program->native_start % PAGE_BYTES;
        return 1;
    }
    unsigned count = MIN(MAX_SERIES, MAX(CACHE_LINE_BYTES / unit, 1));
    for (unsigned i = 0; i < count; i++)
        shifts[i] = (i * CACHE_LINE_BYTES + count / 2) / count / unit * unit;
    return count;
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
    uint32_t shifts[MAX_SERIES];
    unsigned count = list_shifts(options, shifts);
    struct series series = {measurer, run_measure, .failure = failure};
    for (unsigned i = 0; i < count && !series.has_failed; i++) {
        native_build_timed(options->program->native, shifts[i]);
        series_add(&series, *options, count);
    }
    bool sound = series_combine(&series, COMBINE_TYPICAL, reading);
    if (sound && native_is_forced(options->program->native))
        doubt_forced_loop(reading);
    reading->result.unroll = 1;
    leave_out_caller(&reading->result, options->program->native);
    return sound;
}
