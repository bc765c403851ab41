#include "runner/run_loop.h"

#include "snippet/random_fill.h"

enum {
    RANDOM_BRANCHES = 24
};

/* A core predicts the end of a short loop from the branches before it, and not that of a long one.
 * After random branches it predicts neither, so the cost of leaving cancels between two runs. */
static void scramble_branch_history(void)
{
    static uint64_t draws;
    /* Half are always taken, so that counted instructions cancel exactly. */
    uint64_t half = random_bits(0, draws++) >> (64 - RANDOM_BRANCHES / 2);
    uint64_t bits = half | ~half << RANDOM_BRANCHES / 2;
    for (unsigned bit = 0; bit < RANDOM_BRANCHES; bit++)
        if (bits >> bit & 1)
            __asm__ volatile("nop");
}

uint64_t run_trips_apart(struct timed_loop loop, uint64_t trips)
{
    uint64_t ticks = 0;
    for (uint64_t trip = 0; trip < trips; trip++) {
        memory_refresh();
        scramble_branch_history();
        ticks += run_in_a_row(loop, 1);
    }
    return ticks;
}
