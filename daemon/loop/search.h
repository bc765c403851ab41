/* Finding arguments with which a function reaches its loop, and stays there. */
#pragma once

#include "loop/dry_run.h"

struct finding {
    struct arguments arguments;
    struct dry_run run;
};

/* Gives the best that it finds within a bounded number of steps, which may be a run that fails. */
void search_arguments(struct emulator *emulator, const struct target *target, bool ignores_exits,
                      struct finding *best);

/* Whether the run made trips and came to no harm. */
static inline bool run_is_sound(const struct dry_run *run)
{
    return run->has_entered && (run->ending == ENDING_ENOUGH || run->ending == ENDING_LEFT);
}
