/* Emulating a function up to a loop and through it, to see what some arguments would do. Nothing
 * that is reported as measured comes from here: the runner counts what really runs. */
#pragma once

#include "loop/emulated_memory.h"
#include "loop/streams.h"

enum {
    MAX_EXITS = 8,
    FEWEST_TRIPS = 4,
};

enum ending {
    ENDING_ENOUGH,   /* the loop made the trips that were asked for, or as many as fit the cache */
    ENDING_LEFT,     /* it ended sooner; a whole function returned */
    ENDING_MISSED,   /* the function went past it */
    ENDING_STRAY,    /* an address led nowhere */
    ENDING_MISMATCH, /* a size was compared with a pointer */
    ENDING_ARRAY,    /* what was taken for a structure is walked through */
    ENDING_TRAPPED,  /* by a division, a trap or a call to the outside */
    ENDING_TOO_LONG,
};

/* A branch that can end the loop, as it last ran. */
struct exit_test {
    uint32_t offset, trip;
    struct value condition;
    int64_t step;          /* by which the gap closed in a trip */
    unsigned steady_steps; /* before that, which were the same */
    bool is_invariant[2];  /* the loop leaves that origin of the condition alone */
};

/* Of the addresses that were loaded from; all 0 if none was. */
struct region_use {
    uint64_t lowest, highest;
    bool is_stored_to;
};

struct dry_run_options {
    const struct arguments *arguments;
    const struct assignment *assignments; /* made at the loop's start */
    unsigned assignment_count;
    uint32_t trips; /* 0 for as many as fit the cache */
    bool ignores_exits, stops_at_header;
};

/* Sets of inputs are masks of their numbers, and sets of holders of theirs within their class. */
struct dry_run {
    enum ending ending;
    uint32_t offset;          /* of the instruction that decided that */
    uint64_t suspects, bases; /* the inputs that it depended on, and that its address follows */
    uint64_t operand;         /* the pointer of a mismatch, or the area of an array */

    bool has_entered;
    uint32_t trips;
    uint64_t steps, loop_steps;
    unsigned coverage; /* distinct instructions */
    struct inputs inputs;
    uint64_t relevant;        /* the inputs that decided a branch, an address or a division */
    uint64_t floats, doubles; /* and those that were used as such */
    uint64_t inner_bounds;    /* and those that decided the trips of inner loops */
    uint32_t general_read, vectors_read; /* before they were written */
    uint64_t loop_read;                  /* likewise since the loop's start, as holders */
    uint64_t set_by_setup, written_before_loop;
    struct exit_test exits[MAX_EXITS];
    unsigned exit_count;
    struct streams streams;
    uint64_t branch_changes; /* how often a branch of the loop went another way than before */
    bool forwards;           /* it loads what it has stored, at an address that stays the same */
    bool scatters;           /* some access of the loop jumps about */
    uint64_t spare_trips;    /* that it could add before a walk leaves its array */
    struct region_use regions[MAX_REGIONS]; /* of the user's */
};

struct emulator;

#define AUTO_EMULATOR __attribute__((cleanup(emulator_close)))

/* Borrows the target. */
struct emulator *emulator_open(const struct target *target);
void emulator_close(struct emulator **emulator);

void emulator_run(struct emulator *emulator, const struct dry_run_options *options,
                  struct dry_run *run);

/* What a register or some memory holds at the loop's start. */
uint64_t emulator_read_at_header(struct emulator *emulator, const struct arguments *arguments,
                                 struct place place);

/* Of all its runs. */
uint64_t emulator_steps(const struct emulator *emulator);
