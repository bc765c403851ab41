#include "jobs/comparison.h"

#include "base/clock.h"
#include "base/memory.h"
#include "jobs/trial.h"

enum {
    /* So that the two of a pair are close in time. */
    PAIR_PATIENCE_MS = 25
};

static bool is_better(const struct result *result, const struct result *than)
{
    if (!than->passes || (result->doubt == DOUBT_NONE) != (than->doubt == DOUBT_NONE))
        return !than->passes || result->doubt == DOUBT_NONE;
    return result->cycles.high - result->cycles.low < than->cycles.high - than->cycles.low;
}

static bool check_comparable(const struct result *result, struct failure *failure)
{
    return !result->form || result->form->has_cycles ||
           error_set(&failure->error, "no_latency",
                     "%s has no latency to compare; use `mode` inverse_throughput",
                     result->form->name);
}

/* Each reading has a fresh runner, so what differs between processes shows in the interval. The
 * order alternates, so that neither side always comes first. */
static bool add_pair(const struct task sides[2], struct pairs *pairs, struct reading best[2])
{
    AUTO_READING struct reading a = {0}, b = {0};
    struct reading *pair[] = {&a, &b};
    for (unsigned turn = 0; turn < 2; turn++) {
        unsigned side = (turn + pairs->count) % 2;
        if (!task_take_reading(&sides[side], PAIR_PATIENCE_MS, pair[side]) ||
            !check_comparable(&pair[side]->result, &sides[side].outcome->failure)) {
            reading_exchange(pair[side], &best[side]); /* for the code that failed */
            return false;
        }
    }
    pairs_add(pairs, a.result.cycles, b.result.cycles,
              a.result.doubt == DOUBT_NONE && b.result.doubt == DOUBT_NONE);
    for (int side = 0; side < 2; side++)
        if (is_better(&pair[side]->result, &best[side].result))
            reading_exchange(pair[side], &best[side]);
    return true;
}

void comparison_measure(struct station *station, const struct request *request,
                        struct outcome *outcome)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(station->lab->library);
    const struct mapping *mapping = catalog_match(catalog, &station->worker.identity);
    const struct request *requests = request->sides;
    *outcome = (struct outcome){.sides = xcalloc(2, sizeof *outcome->sides)};
    struct task sides[] = {{station, mapping, &requests[0], &outcome->sides[0]},
                           {station, mapping, &requests[1], &outcome->sides[1]}};
    struct reading best[2] = {0};
    struct pairs pairs = {0};
    bool sound = task_prepare(&sides[0]) && task_prepare(&sides[1]);
    int64_t end = clock_now_ns() + (requests[0].budget_ms + requests[1].budget_ms) * NS_PER_MS;
    while (sound && pairs.trusted_count < ENOUGH_PAIRS && (!pairs.count || clock_now_ns() < end))
        sound = add_pair(sides, &pairs, best);
    outcome->succeeded = sound;
    if (sound)
        outcome->ratio = pairs_conclude(&pairs);
    for (int side = 0; side < 2; side++) {
        task_finish(&sides[side], &best[side], sound);
        reading_free(&best[side]);
    }
}
