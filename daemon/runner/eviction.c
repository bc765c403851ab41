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

static volatile _Alignas(SETS *CACHE_LINE_BYTES) char lines[MOST_LINES][SETS][CACHE_LINE_BYTES];

void eviction_run(void)
{
    static uint64_t draws;
    /* Pages that were never written would all be one. */
    for (unsigned line = 0; !draws && line < MOST_LINES; line++)
        lines[line][0][0] = 1;
    for (unsigned set = 0; set < SETS; set++) {
        unsigned count = FEWEST_LINES + random_bits(0, draws++) % (MOST_LINES - FEWEST_LINES + 1);
        for (unsigned line = 0; line < count; line++)
            (void)lines[line][set][0];
    }
}
