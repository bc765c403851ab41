#include "engine/calibration.h"

#include <math.h>
#include <sys/param.h>

#include "base/thread.h"
#include "engine/rates_file.h"

enum {
    RUN_MS = 8,
    /* The first job waits longest, and later ones only add to what it saw. */
    FIRST_WAIT_MS = 900,
    LATER_WAIT_MS = 250,
    WATCH_INTERVAL_MS = 2000,
    /* Only for the length of a canary whose rate is not known yet. */
    GUESSED_RATE = 3,
};

static struct calibration mapped_calibration(const struct mapping *mapping)
{
    return mapping ? mapping->calibration : (struct calibration){0};
}

static struct learnt_rates learnt_so_far(const struct measurer *measurer)
{
    HOLD(&measurer->core->lock);
    return measurer->core->learnt;
}

/* Of those that this CPU can run. */
static bool believes_all_rates(const struct measurer *measurer, const double *mapped)
{
    HOLD(&measurer->core->lock);
    for (int rate = 0; rate < RATE_COUNT; rate++)
        if (arch_has_canary(rate) &&
            !learnt_rate_is_believed(&measurer->core->learnt, mapped, rate))
            return false;
    return true;
}

struct calibration calibration_in_force(const struct measurer *measurer,
                                        const struct mapping *mapping)
{
    struct calibration mapped = mapped_calibration(mapping), in_force = mapped;
    HOLD(&measurer->core->lock);
    for (int rate = 0; rate < RATE_COUNT; rate++)
        in_force.rates[rate] = learnt_rate_in_force(&measurer->core->learnt, mapped.rates, rate);
    return in_force;
}

struct calibration calibration_believed(const struct measurer *measurer,
                                        const struct mapping *mapping)
{
    struct calibration mapped = mapped_calibration(mapping),
                       believed = calibration_in_force(measurer, mapping);
    HOLD(&measurer->core->lock);
    for (int rate = 0; rate < RATE_COUNT; rate++)
        if (!learnt_rate_is_believed(&measurer->core->learnt, mapped.rates, rate))
            believed.rates[rate] = 0;
    if (!believed.multiply_latency)
        believed.multiply_latency = measurer->core->multiply_latency;
    return believed;
}

/* Takes in what was learnt before a restart or on another core, and adds what is new. */
static void share_rates(struct measurer *measurer, const double *mapped)
{
    HOLD(&measurer->core->lock);
    double stored[RATE_COUNT];
    rates_file_read(measurer, stored);
    for (int rate = 0; rate < RATE_COUNT; rate++)
        if (stored[rate])
            learnt_rates_recall(&measurer->core->learnt, rate, stored[rate]);
    bool is_news = false;
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        double own = measurer->core->learnt.rates[rate].rate;
        if (!mapped[rate] && learnt_rate_is_believed(&measurer->core->learnt, mapped, rate) &&
            own > stored[rate] * (1 + CANARY_TOLERANCE)) {
            stored[rate] = own;
            is_news = true;
        }
    }
    if (is_news)
        rates_file_write(measurer, stored);
}

static void learn(struct measuring_core *core, const double *mapped, const double *bests,
                  double multiply_latency)
{
    HOLD(&core->lock);
    learnt_rates_add(&core->learnt, mapped, bests, RUN_MS);
    if (bests[RATE_NOPS] > 0) /* the chains agreed */
        core->multiply_latency = multiply_latency;
    core->next_watch_ns = clock_now_ns() + WATCH_INTERVAL_MS * NS_PER_MS;
}

/* Returns false if the run failed, as when the job is cancelled. */
static bool calibrate(struct measurer *measurer, const struct mapping *mapping)
{
    struct calibration mapped = mapped_calibration(mapping),
                       assumed = calibration_in_force(measurer, mapping);
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
        assumed.rates[unit] = assumed.rates[unit] ? assumed.rates[unit] : GUESSED_RATE;
    double bests[RATE_COUNT], multiply_latency;
    if (!run_calibration(measurer, &assumed, RUN_MS, bests, &multiply_latency))
        return false;
    learn(measurer->core, mapped.rates, bests, multiply_latency);
    share_rates(measurer, mapped.rates);
    return true;
}

bool calibration_prepare(struct measurer *measurer, const struct mapping *mapping,
                         unsigned patience_ms)
{
    struct calibration mapped = mapped_calibration(mapping);
    if (believes_all_rates(measurer, mapped.rates))
        return true;
    share_rates(measurer, mapped.rates);
    int64_t wait_ms =
        learnt_so_far(measurer).watched_ms ? MIN(patience_ms, LATER_WAIT_MS) : FIRST_WAIT_MS;
    int64_t end = measurer_now_ns(measurer) + wait_ms * NS_PER_MS;
    while (!believes_all_rates(measurer, mapped.rates))
        if (measurer_now_ns(measurer) >= end || !calibrate(measurer, mapping))
            return false;
    return true;
}

/* Whether the run was judged by a rate that is not believed, or has since proved too low. */
static bool rests_on_doubtful_rate(const struct measurer *measurer, const struct mapping *mapping,
                                   const struct shape *shape, const struct estimate *estimate)
{
    struct calibration believed = calibration_believed(measurer, mapping);
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        bool is_nops = rate == RATE_NOPS;
        double used = is_nops ? shape->nops_per_cycle : shape->unit_rates[rate];
        bool matters = is_nops ? !shape->serial_length : estimate->rates[rate] > 0;
        if (matters && (!believed.rates[rate] || believed.rates[rate] > used * RATE_QUIRK))
            return true;
    }
    return false;
}

static void note_learnt_width(double used, double mapped, struct notes *warnings)
{
    if (!mapped)
        notes_add(warnings, "calibration_learnt",
                  "no mapping gives this CPU's NOP rate, so the daemon measured it as %.1f per "
                  "cycle; `uop mapping new` writes a mapping",
                  used);
    else if (used != mapped)
        notes_add(
            warnings, "calibration_learnt",
            "this core runs %.1f NOPs per cycle, not its mapping's %g, so that rate was used; "
            "if this lasts, correct the mapping",
            used, mapped);
}

void calibration_review(struct measurer *measurer, const struct mapping *mapping,
                        const struct samples *samples, struct reading *reading)
{
    struct calibration mapped = mapped_calibration(mapping);
    struct estimate estimate = estimate_cycles(samples, BY_TIMER);
    /* At once, while the conditions that the job met probably still hold. */
    struct learnt_rates learnt = learnt_so_far(measurer);
    if (learnt_rates_are_doubted(&learnt, mapped.rates, &estimate)) {
        unsigned runs = learnt.watched_ms ? 1 : 2 * AGREEING_RUNS;
        while (runs-- && calibrate(measurer, mapping)) {
        }
    }
    note_learnt_width(samples->shape.nops_per_cycle, mapped.rates[RATE_NOPS], &reading->warnings);
    if (!rests_on_doubtful_rate(measurer, mapping, &samples->shape, &estimate))
        return;
    reading->result.doubt = DOUBT_DISTURBED;
    reading->result.cycles.low /= 2;
    notes_add(
        &reading->warnings, "uncalibrated",
        "the daemon has not yet seen this core quiet for long enough to know its rates, and a "
        "busy SMT sibling can double a figure; try again");
}

/* True for only one of the core's measurers. */
static bool claim_watch(struct measuring_core *core)
{
    HOLD(&core->lock);
    if (clock_now_ns() < core->next_watch_ns)
        return false;
    core->next_watch_ns = clock_now_ns() + WATCH_INTERVAL_MS * NS_PER_MS;
    return true;
}

void calibration_watch(struct measurer *measurer)
{
    if (!claim_watch(measurer->core))
        return;
    AUTO_CATALOG struct catalog *catalog = library_catalog(measurer->shared->library);
    const struct mapping *mapping = catalog_match(catalog, &measurer->core->worker.identity);
    struct learnt_rates learnt = learnt_so_far(measurer);
    bool is_learnt = false;
    for (int rate = 0; rate < RATE_COUNT; rate++)
        is_learnt |= !mapped_calibration(mapping).rates[rate] && learnt.rates[rate].rate;
    if (is_learnt)
        calibrate(measurer, mapping);
}
