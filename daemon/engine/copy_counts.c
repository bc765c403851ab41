/* A core renames memory, and predicts taken branches at no cost, only in a loop that has few of
 * them. The runner looks for such a loop once it has timed the long one. */
#include "engine/copy_counts.h"

#include "engine/loop_lengths.h"
#include "engine/series.h"

static bool may_depend_on_copies(const struct run_options *options)
{
    const struct initial_state *state = &options->program->state;
    return !options->straight && !options->request->unroll &&
           (state->loads_and_stores || state->has_branches);
}

bool copy_counts_measure(struct measurer *measurer, const struct run_options *options,
                         struct reading *reading, struct failure *failure)
{
    struct series series = {measurer, loop_lengths_measure, .failure = failure};
    struct run_options many = *options, few = *options;
    many.tries_fewer_copies = may_depend_on_copies(options);
    series_add(&series, many, 1);
    if ((few.copies = series.readings[0].faster_copies))
        series_add(&series, few, 1);
    return series_combine(&series, COMBINE_CLEARLY_LOWER, reading);
}
