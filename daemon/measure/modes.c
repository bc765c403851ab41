#include "measure/modes.h"

#include <stdbool.h>

/* The figures that are in no group yet, as indices, lowest figure first. */
struct ranking {
    const double *cycles;
    unsigned order[MAX_MODE_FIGURES], count;
};

struct group {
    unsigned first, size; /* in a ranking */
};

static double figure_at(const struct ranking *ranking, unsigned rank)
{
    return ranking->cycles[ranking->order[rank]];
}

static void rank_figures(struct ranking *ranking, const double *cycles, unsigned count)
{
    ranking->cycles = cycles;
    ranking->count = count;
    for (unsigned i = 0; i < count; i++) {
        unsigned at = i;
        for (; at && figure_at(ranking, at - 1) > cycles[i]; at--)
            ranking->order[at] = ranking->order[at - 1];
        ranking->order[at] = i;
    }
}

static unsigned middle_of(struct group group)
{
    return group.first + (group.size - 1) / 2;
}

static struct group largest_group(const struct ranking *ranking)
{
    double median = figure_at(ranking, (ranking->count - 1) / 2), nearest = 0;
    struct group best = {0};
    for (unsigned first = 0; first < ranking->count; first++) {
        struct group group = {first, 1};
        double limit = figure_at(ranking, first) * (1 + MODE_WIDTH);
        while (first + group.size < ranking->count &&
               figure_at(ranking, first + group.size) <= limit)
            group.size++;
        double distance = __builtin_fabs(figure_at(ranking, middle_of(group)) - median);
        if (group.size > best.size || (group.size == best.size && distance < nearest)) {
            best = group;
            nearest = distance;
        }
    }
    return best;
}

static void remove_group(struct ranking *ranking, struct group group)
{
    ranking->count -= group.size;
    for (unsigned rank = group.first; rank < ranking->count; rank++)
        ranking->order[rank] = ranking->order[rank + group.size];
}

static bool is_near(double a, double b)
{
    return a <= b * (1 + MODE_WIDTH) && b <= a * (1 + MODE_WIDTH);
}

/* A mode takes in the figures that its group just missed. Returns the new count. */
static unsigned add_mode(struct mode *modes, unsigned count, struct mode mode, bool may_be_new)
{
    for (unsigned i = 0; i < count; i++) {
        if (is_near(modes[i].cycles, mode.cycles)) {
            modes[i].share += mode.share;
            return count;
        }
    }
    if (may_be_new && count < MAX_MODES)
        modes[count++] = mode;
    return count;
}

static unsigned finish(struct mode *modes, unsigned count)
{
    double total = 0;
    for (unsigned i = 0; i < count; i++)
        total += modes[i].share;
    for (unsigned i = 0; i < count; i++)
        modes[i].share /= total;
    return count > 1 ? count : 0;
}

unsigned modes_typical(const double *cycles, unsigned count)
{
    struct ranking ranking;
    rank_figures(&ranking, cycles, count);
    return ranking.order[middle_of(largest_group(&ranking))];
}

unsigned modes_find(struct mode modes[MAX_MODES], const double *cycles, unsigned count,
                    unsigned fewest, const char *cause)
{
    struct ranking ranking;
    rank_figures(&ranking, cycles, count);
    unsigned found = 0;
    while (ranking.count) {
        struct group group = largest_group(&ranking);
        struct mode mode = {figure_at(&ranking, middle_of(group)), group.size, cause};
        found = add_mode(modes, found, mode, group.size >= fewest);
        remove_group(&ranking, group);
    }
    return finish(modes, found);
}

unsigned modes_nest(struct mode modes[MAX_MODES], unsigned count, const struct mode *outer,
                    unsigned outer_count)
{
    if (!outer_count)
        return count;
    for (unsigned i = 0; i < count; i++)
        modes[i].share *= outer[0].share;
    for (unsigned i = count ? 1 : 0; i < outer_count; i++)
        count = add_mode(modes, count, outer[i], true);
    return finish(modes, count);
}
