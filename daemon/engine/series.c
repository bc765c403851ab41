#include "engine/series.h"

#include <stdlib.h>
#include <sys/param.h>

/* Starting a loop takes a few percent. Beyond this range one of the two loops ran at another rate,
 * or was rounded up to whole cycles. */
static const double LEAST_FIXED_SHARE = -0.01, MOST_FIXED_SHARE = 0.08;

void series_add(struct series *series, struct run_options options, unsigned shares)
{
    if (series->has_failed)
        return;
    if (shares > 1)
        options.patience_ms =
            howmany(options.patience_ms ? options.patience_ms : options.request->budget_ms, shares);
    series->has_failed = !series->take(series->measurer, &options,
                                       &series->readings[series->count++], series->failure);
}

static struct reading *find_lowest(struct reading *readings)
{
    bool is_second = readings[1].result.cycles.value < readings[0].result.cycles.value;
    struct reading *lowest = &readings[is_second];
    const struct result *other = &readings[!is_second].result;
    /* The other may be the lower after all, if it is unsure and its interval reaches that far. */
    if (other->doubt != DOUBT_NONE && lowest->result.doubt == DOUBT_NONE &&
        other->cycles.low < lowest->result.cycles.low) {
        lowest->result.doubt = other->doubt;
        lowest->result.cycles.low = other->cycles.low;
        notes_add(&lowest->warnings, "core_disturbed",
                  "the other repetition was noisy, and may be the lower");
    }
    return lowest;
}

static struct reading *find_clearly_lower(struct reading *readings)
{
    struct result *first = &readings[0].result, *second = &readings[1].result;
    if (second->cycles.low * (1 + MODE_WIDTH) >= first->cycles.low)
        return &readings[0];
    const struct mode both[] = {{second->cycles.value, 0.5, "copies"},
                                {first->cycles.value, 0.5, "copies"}};
    if (first->doubt == DOUBT_NONE && second->doubt == DOUBT_NONE)
        second->mode_count = modes_nest(second->modes, second->mode_count, both, 2);
    return &readings[1];
}

bool result_is_exact(const struct result *result)
{
    return result->doubt == DOUBT_NONE && result->fixed_share >= LEAST_FIXED_SHARE &&
           result->fixed_share <= MOST_FIXED_SHARE;
}

static struct reading *find_exact(struct reading *readings, unsigned count)
{
    if (result_is_exact(&readings[count - 1].result))
        return &readings[count - 1];
    for (unsigned i = 0; i < count; i++)
        if (readings[i].result.doubt == DOUBT_NONE)
            return &readings[i];
    return readings;
}

static int by_trust_and_cycles(const void *a, const void *b)
{
    const struct result *left = &((const struct reading *)a)->result;
    const struct result *right = &((const struct reading *)b)->result;
    if ((left->doubt == DOUBT_NONE) != (right->doubt == DOUBT_NONE))
        return left->doubt == DOUBT_NONE ? -1 : 1;
    return (left->cycles.value > right->cycles.value) - (left->cycles.value < right->cycles.value);
}

/* Of the trusted readings, if at least half are; otherwise the median of the others. */
static struct reading *find_typical(struct reading *readings, unsigned count)
{
    qsort(readings, count, sizeof *readings, by_trust_and_cycles);
    double cycles[MAX_SERIES];
    unsigned trusted = 0;
    for (; trusted < count && readings[trusted].result.doubt == DOUBT_NONE; trusted++)
        cycles[trusted] = readings[trusted].result.cycles.value;
    if (2 * trusted < count)
        return &readings[(trusted + count - 1) / 2];
    struct reading *typical = &readings[modes_typical(cycles, trusted)];
    struct mode modes[MAX_MODES];
    unsigned mode_count = modes_find(modes, cycles, trusted, 1, "alignment");
    struct result *result = &typical->result;
    result->mode_count = modes_nest(result->modes, result->mode_count, modes, mode_count);
    return typical;
}

static struct reading *choose(struct series *series, enum combination combination)
{
    if (series->has_failed || series->count == 1)
        return &series->readings[series->count - 1];
    if (combination == COMBINE_EXACT)
        return find_exact(series->readings, series->count);
    if (combination == COMBINE_TYPICAL)
        return find_typical(series->readings, series->count);
    return (combination == COMBINE_LOWEST ? find_lowest : find_clearly_lower)(series->readings);
}

bool series_combine(struct series *series, enum combination combination, struct reading *reading)
{
    reading_exchange(reading, choose(series, combination));
    for (unsigned i = 0; i < series->count; i++)
        reading_free(&series->readings[i]);
    return !series->has_failed;
}

static double precision_of(const struct result *result)
{
    return 0.5 / (1 + result->cycles.high - result->cycles.low);
}

double result_merit(const struct result *result)
{
    if (result->doubt == DOUBT_NONE)
        return MERIT_OF_TRUST + precision_of(result);
    /* A doubt about the snippet was at least reached on a quiet core. */
    return precision_of(result) +
           (result->doubt == DOUBT_DISTURBED ? result->clean_rounds : MERIT_OF_TRUST - 1);
}

void reading_keep_best(struct reading *kept, struct reading *attempt)
{
    if (!kept->result.passes || result_merit(&attempt->result) > result_merit(&kept->result))
        reading_exchange(kept, attempt);
}
