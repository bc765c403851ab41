#include "forms/throughput.h"

#include "base/memory.h"

/* Breaking a dependency takes slots, and leaving it takes time, so neither extreme need be best. */
static const unsigned BREAK_PERIODS[] = {1, 4};
/* A run with other instructions must be faster by more than its error. */
static const double CLEAR_GAIN = 0.97;

static bool try_breaking(const struct experiment_timer *timer, const char *form, unsigned period,
                         struct throughput *throughput)
{
    AUTO_EXPERIMENT struct experiment broken;
    struct timing timing;
    arch_form_copies(form, period, &broken);
    if (!timer->time(timer->context, &broken, PURPOSE_FORM, &timing))
        return false;
    /* One that lost beyond doubt does not matter. */
    if (!timing.trusted && timing.cycles.low < CLEAR_GAIN * throughput->best.cycles.value)
        timer->doubt(timer->context, timing.run);
    if (timing.cycles.value < CLEAR_GAIN * throughput->best.cycles.value) {
        throughput->best = timing;
        throughput->upper_bound = true;
    }
    return true;
}

bool throughput_measure(const struct experiment_timer *timer, const char *form,
                        struct throughput *throughput)
{
    AUTO_EXPERIMENT struct experiment plain;
    arch_form_copies(form, 0, &plain);
    *throughput = (struct throughput){.upper_bound = plain.has_others || plain.has_few_registers,
                                      .plain_is_pure = !plain.has_others};
    if (!experiment_time(timer, &plain, PURPOSE_FORM, &throughput->plain))
        return false;
    throughput->best = throughput->plain;
    for (size_t i = 0; plain.has_dependency && i < COUNT_OF(BREAK_PERIODS); i++)
        if (!try_breaking(timer, form, BREAK_PERIODS[i], throughput))
            return false;
    return true;
}
