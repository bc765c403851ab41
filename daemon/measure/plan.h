/* What the server tells a runner: a plan, at the start of an image that also holds the code. */
#pragma once

#include <stdint.h>

#include "arch/emit.h"
#include "arch/layout.h"
#include "measure/call_plan.h"
#include "snippet/requested_state.h"

enum {
    /* Long enough that a cycle of rounding in the loop matters little; short enough that a front
     * end delivers both loops at one rate. A multiple of every common pipeline width. */
    LOOP_INSTRUCTIONS = 240,
    STRAIGHT_INSTRUCTIONS = 500,
    MAX_RUNGS = 6,
    MAX_CHOSEN_COPIES = 1024, /* what that many rungs reach */
    MAX_UNROLLED_BYTES = 256 * 1024,
    MAX_REFRESHED_BYTES = 64 * 1024,    /* of one region */
    MAX_PLAN_REGIONS = MAX_REGIONS + 1, /* and the module */
};

/* The snippet unrolled N and 2N times. The difference between the two is N copies and nothing
 * else. */
struct rung {
    struct timed_loop once, twice;
};

/* What is known of the core and its timer before the job. */
struct instrument {
    double ticks_per_second;
    double timer_step;        /* in ticks: some timers advance by many at a time */
    double rates[RATE_COUNT]; /* 0 to go without that unit's canary, or to learn the NOPs' */
    double multiply_latency;  /* 0 to learn it */
};

/* Bytes of a region, from its start. */
struct window {
    uint32_t offset, size;
};

/* Memory that the runner maps and fills before the snippet runs. */
struct region {
    uint64_t address, size;
    uint64_t filled;                /* bytes from the start that get the pattern */
    uint32_t pattern, pattern_size; /* in the image */
    uint32_t chain;                 /* in place of a pattern */
    int32_t pool_offset;            /* of its pages, if others share them; else -1 */
    struct random_fill random;      /* in place of a pattern */
    uint32_t file, file_size;       /* likewise, unless the size is 0: one of the job's files */
    struct window refreshed;        /* filled again before each trip; if random, with new values */
};

/* What the words of some scratch areas hold, in place of pointers. */
struct scratch_words {
    uint64_t areas; /* as a mask */
    uint64_t words[SCRATCH_AREAS];
};

struct plan {
    struct instrument instrument;
    uint64_t paused_ticks; /* for which the runner has stood still; the worker keeps it current */
    uint64_t page_size;
    uint64_t code_address; /* where the image is mapped for the loops to run */
    uint32_t image_size;
    uint32_t calibrates;        /* every canary runs, under full load, for the whole budget */
    uint32_t straight;          /* each trip is fenced, at a cost */
    uint32_t serial_length;     /* of a snippet that is one simple chain; else 0 */
    uint32_t instruction_count; /* of the snippet */
    uint32_t has_branches;      /* so it may run many more */
    uint32_t has_vectors;
    uint32_t has_narrow_vectors; /* it uses vector registers, and none of 512 bits */
    uint32_t keeps_memory;       /* every page that is touched needs a frame of its own */
    uint32_t refills_scratch;    /* before each run */
    uint32_t runs_trips_apart;   /* each is timed alone, after its data are refreshed */
    uint32_t moves_lines;        /* within the first-level cache, from round to round */
    uint32_t may_rename_memory;  /* native code, whose time then varies as that comes and goes */
    uint32_t tries_fewer_copies; /* than the rung that is timed */
    uint32_t is_native;          /* the loops differ by `once.copies` trips or calls of the code */
    uint32_t counter_count;      /* unless 0, blocks are counted and nothing is timed */
    uint32_t counted_trips;
    uint32_t rung_count, region_count;
    struct scratch_words scratch;
    struct call_plan call;
    struct rung rungs[MAX_RUNGS]; /* shortest first; the runner picks one by the snippet's speed */
    struct timed_loop canaries[CANARY_COUNT];
    struct region regions[MAX_PLAN_REGIONS]; /* by address */
};

/* Code that is in the image already. The harness jumps to `entry`, and the jump at `exit` leads
 * back. */
struct prepared_run {
    uint32_t entry, exit;
};

/* What a plan is made of. All of it is borrowed. */
struct plan_input {
    struct code code, setup;
    const struct initial_state *state;
    const struct requested_state *requested;
    struct code module;   /* to put at MODULE_ADDRESS, unless `module_size` is 0 */
    uint64_t module_size; /* with the zeros that follow it */
    uint32_t unroll;      /* N, whose copies must fit MAX_UNROLLED_BYTES; 0 to choose */
    uint32_t alignment;
    bool straight;
    uint32_t instructions; /* about how many make N copies; 0 for the default */
    bool tries_fewer_copies, may_rename_memory;
    uint32_t counter_count, counted_trips; /* for code that counts its blocks */

    /* In place of `code`: the start of the image, with room for the plan and two runs that differ
     * by that many passes. */
    struct code prepared;
    struct prepared_run runs[2];
    uint32_t passes;
    struct scratch_words scratch;
    const struct window *refreshed; /* for each of the requested regions */

    /* In place of all code. */
    const struct call_plan *call;
    enum call_mode call_mode;
    const struct call_frame *frame;
    struct code payload;
};

/* Completes `plan`, which has its instrument and page size, and writes it to the empty `image` with
 * all that it refers to. Returns the bytes of memory that its regions take. */
uint64_t plan_build(struct plan *plan, struct buffer *image, const struct plan_input *input);

/* Where an address in the runner lies. The offset is -1 if in neither snippet nor set-up. */
struct location {
    int64_t offset;
    bool in_setup;
};

struct location plan_locate(const struct plan *plan, size_t code_size, size_t setup_size,
                            uint64_t address);
