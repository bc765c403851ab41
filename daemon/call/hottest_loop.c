#include "call/hottest_loop.h"

#include "base/memory.h"

static const double LEAST_SHARE = 0.2;

/* Only a sample is known to start an instruction, so this decodes from there to the first branch
 * that leads back over it. */
static struct extent find_loop_around(struct code code, uint64_t sample)
{
    for (uint64_t offset = sample; offset < code.size;) {
        struct reach reach = arch_reach(code, offset);
        offset += reach.length;
        bool is_branch = reach.flow == FLOW_CONDITIONAL || reach.flow == FLOW_JUMP;
        if (is_branch && reach.target >= 0 && (uint64_t)reach.target <= sample)
            return (struct extent){reach.target, offset};
        if (reach.flow == FLOW_RETURN)
            break;
    }
    return (struct extent){0};
}

/* A rarely run block that jumps back into the main path looks like a loop, but for the returns. */
static bool is_loop(struct code code, struct extent span)
{
    for (size_t offset = span.start; offset < span.end;) {
        struct reach reach = arch_reach(code, offset);
        if (reach.flow == FLOW_RETURN)
            return false;
        offset += reach.length;
    }
    return span.end > 0;
}

struct hottest_loop hottest_loop_find(struct code code, const uint64_t *samples, size_t count)
{
    AUTO_FREE struct extent *loops = xcalloc(count + 1, sizeof *loops);
    for (size_t i = 0; i < count; i++)
        loops[i] = find_loop_around(code, samples[i]);
    struct hottest_loop best = {0};
    for (size_t i = 0; i < count; i++) {
        /* Several branches may lead back to one start. */
        struct hottest_loop own = {.span = loops[i]};
        for (size_t j = 0; j < count; j++)
            if (loops[j].end && loops[j].start == own.span.start && loops[j].end <= own.span.end)
                own.share += 1.0 / (double)count;
        if (own.share > best.share && own.share >= LEAST_SHARE && is_loop(code, own.span))
            best = own;
    }
    return best;
}
