/* Wrapping code in timed loops. */
#pragma once

#include "arch/canary.h"
#include "arch/state.h"
#include "base/buffer.h"

enum {
    DEFAULT_ALIGNMENT = 64
};

/* How the copies of a snippet are laid out. */
struct arrangement {
    bool straight;      /* each trip stands alone: fenced, and from the initial general registers */
    unsigned alignment; /* of the first copy; a power of two, from the default to a page */
    uint64_t address;   /* of the image, when the code runs */
    struct code setup;
};

/* What surrounds each loop over a snippet. It is encoded once and copied. The set-up code runs
 * between `enter` and `start`. */
struct harness {
    struct arrangement arrangement;
    struct buffer enter, start, end_trip, leave;
};

/* May add constants to `image`, which is always readable at IMAGE_ADDRESS. */
void arch_build_harness(struct harness *harness, struct buffer *image,
                        const struct initial_state *state, struct arrangement arrangement);

/* Offsets in the image. `entry` is a function `uint64_t (uint64_t trips)` that returns the timer
 * ticks which the trips took; the copies of the code start at `body`. */
struct timed_loop {
    uint32_t entry, setup, body, copies;
    uint32_t is_snippet;
};

struct timed_loop arch_emit_loop(struct buffer *image, const struct harness *harness,
                                 struct code code, uint32_t copies);
/* Before a call in a straight loop: gives the state's restored vectors, and the general registers
 * in the mask, the values that they had at its start. It waits for nothing. */
void arch_emit_restore(struct buffer *image, const struct initial_state *state, uint32_t mask);

/* Whether this CPU can run the canary of that rate. */
bool arch_has_canary(int rate);

/* A canary that this CPU cannot run has no copies. */
struct timed_loop arch_emit_canary(struct buffer *image, enum canary canary);

/* Appends one NOP of that many bytes, or with 0 the shortest. Returns false if there is none. */
bool arch_emit_nop(struct buffer *code, unsigned size);

static inline void harness_free(struct harness *harness)
{
    buffer_free(&harness->enter);
    buffer_free(&harness->start);
    buffer_free(&harness->end_trip);
    buffer_free(&harness->leave);
}
