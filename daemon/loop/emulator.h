/* The emulator's insides, for dry_run.c, which steers it, and execute.c, which runs instructions.
 */
#pragma once

#include "loop/dry_run.h"

/* An instruction, translated when it first runs. */
struct lifted {
    struct reach reach;
    int block;           /* NO_BLOCK in the set-up */
    uint32_t run_number; /* of the last run that reached it; the next three are of that run */
    uint32_t guesses;    /* of its condition */
    uint64_t went_to;    /* when it last ran in the loop, plus 1 */
    struct access_history access;
    unsigned count;
    struct operation operations[];
};

enum {
    /* The footprint is counted in tables with room for far more than fits the cache. */
    FOOTPRINT_SLOTS = 4096,
};

struct footprint {
    uint64_t units[FOOTPRINT_SLOTS];
    unsigned count;
};

struct emulator {
    const struct target *target;
    bool *reaches_header;   /* for each block */
    struct lifted **lifted; /* by offset in the module */
    uint32_t *lifted_offsets;
    size_t lifted_count;
    uint64_t steps;
    uint32_t run_number;
    unsigned cached_lines;

    const struct dry_run_options *options;
    struct dry_run *run;
    bool has_ended, is_in_setup;
    struct value holders[HOLDERS];
    uint64_t written, written_in_loop; /* general and vector registers */
    struct emulated_memory memory;
    struct footprint lines, pages;
    uint64_t recent_conditions[4]; /* the sources of the last branches */

    /* What the last instruction decided. */
    struct value condition, destination;
};

void emulator_end(struct emulator *emulator, enum ending ending, uint64_t suspects);

/* Runs an instruction's operations, but leaves it to the caller where to go next. */
void emulator_execute(struct emulator *emulator, struct lifted *instruction);
