/* A core renames memory, and predicts taken branches at no cost, only in a loop that has few of
 * them. The runner looks for such a loop once it has timed the long one. */
#include "engine/copy_counts.h"

static bool may_depend_on_copies(const struct run_options *options)
{
    const struct initial_state *state = &options->program->state;
    return !options->straight && !options->request->unroll &&
           (state->loads_and_stores || state->has_branches);
}

static void add_mode(struct result *few, const struct result *many)
{
    const struct mode both[] = {{few->cycles.value, 0.5, "copies"},
                                {many->cycles.value, 0.5, "copies"}};
    if (few->doubt == DOUBT_NONE && many->doubt == DOUBT_NONE)
        few->mode_count = modes_nest(few->modes, few->mode_count, both, 2);
}

bool copy_counts_measure(struct measurer *measurer, const struct run_options *options,
                         struct reading *reading, struct failure *failure)
{
    struct run_options each = *options;
    each.tries_fewer_copies = may_depend_on_copies(options);
    if (!run_measure(measurer, &each, reading, failure))
        return false;
    if (!reading->faster_copies)
        return true;
    each.tries_fewer_copies = false;
    each.copies = reading->faster_copies;
    AUTO_READING struct reading few = {0};
    if (!run_measure(measurer, &each, &few, failure))
        return false;
    if (few.result.cycles.low * (1 + MODE_WIDTH) < reading->result.cycles.low) {
        add_mode(&few.result, &reading->result);
        reading_exchange(reading, &few);
    }
    return true;
}
