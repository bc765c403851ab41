/* Where a load gets its value: from the cache, from a store that is in flight, or by renaming. */
#pragma once

#include "sim/machine.h"

struct load_linker {
    bool renames;    /* the code has few enough loads for the core to learn their stores */
    double fraction; /* of a cycle, that the last forwarded load did not wait */
};

void load_linker_start(struct load_linker *linker, const struct machine *machine);

/* The load's step has been started, and is not yet armed. Gives the value that it loads. */
struct value load_link(struct load_linker *linker, struct machine *machine, struct flight *each);
