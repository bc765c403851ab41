/* On some cores, two lines slow each other if they lie in certain ways, and a line that is flushed
 * returns to the same way. A random number of other lines of its set do move it. */
#include "runner/eviction.h"

#include "arch/layout.h"
#include "snippet/random_fill.h"

enum {
    SETS = 64,
    /* The fewest are more than any first-level cache has ways. */
    MOST_LINES = 24,
    FEWEST_LINES = 13,
};

/* In the program's file, so that a fresh runner finds their pages made. */
__attribute__((
    section(".rodata"),
    aligned(SETS *CACHE_LINE_BYTES))) static const char lines[MOST_LINES][SETS][CACHE_LINE_BYTES];

void eviction_run(void)
{
    static uint64_t draws;
    for (unsigned set = 0; set < SETS; set++) {
        unsigned count = FEWEST_LINES + random_bits(0, draws++) % (MOST_LINES - FEWEST_LINES + 1);
        for (unsigned line = 0; line < count; line++)
            (void)*(const volatile char *)lines[line][set];
    }
}
