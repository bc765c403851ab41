#include "learn/port_evidence.h"

#include <math.h>
#include <string.h>

#include "arch/usage.h"
#include "base/memory.h"
#include "base/text.h"

static const double NOISE = 0.02;
/* No scheduler spreads uops in the very best way, so a time is more often too long than short. */
static const double WEIGHT_OF_SLOWER = 0.5;

static bool is_form(const struct learnt_form *form, const struct instruction_usage *usage)
{
    const char *name =
        form->name + (text_starts_with(form->name, "{evex} ") ? strlen("{evex} ") : 0);
    return strcmp(name, usage->form) == 0;
}

/* Gives their slots. */
static double add_others(const struct form_evidence *evidence, const struct experiment *experiment,
                         struct port_load *load)
{
    const struct learner *learner = evidence->learner;
    struct code code = {(const uint8_t *)experiment->code.data, .size = experiment->code.size};
    struct instruction_usage usage;
    unsigned own = 0, slots = 0;
    for (size_t offset = 0; offset < code.size && arch_usage(code, offset, &usage);
         offset += usage.length) {
        if (own < experiment->copies && is_form(evidence->form, &usage)) {
            own++;
            continue;
        }
        const struct learnt_form *other = learner_find(learner, usage.form);
        slots += other && other->is_pure ? other->class.slots : 1;
        if (other && other->has_ports && !(usage.has_same_sources && other->same == SAME_IS_FREE))
            port_load_add_class(load, learner->model, &other->class, 1.0 / experiment->copies);
    }
    return (double)slots / experiment->copies;
}

/* As many blockers as take the form's own time, where any shared port shows most. */
static bool write_experiment(const struct form_evidence *evidence, int set, bool in_runs,
                             struct experiment *experiment)
{
    const struct learnt_form *form = evidence->form;
    if (set == NO_SET) {
        arch_form_copies(form->facts.name, form->break_period, experiment);
        return true;
    }
    const struct model_port_set *blocked = &evidence->learner->model->sets[set];
    double cycles = fmax(form->throughput, form->own_latency / 6);
    /* In twelfths, so that noise does not change the code. */
    double count = fmax(round(12 * cycles), 1) / 12 * __builtin_popcount(blocked->ports);
    const struct learnt_form *blocker = learner_find(evidence->learner, blocked->blocker);
    return arch_form_mix(form->facts.name, blocker->facts.name, count > 4 ? round(count) : count,
                         in_runs, experiment);
}

/* A port loses a cycle where results of different latencies meet on it, and a scheduler cannot see
 * past a long run. Neither order can be faster than the ports allow. */
static double time_mix(const struct form_evidence *evidence, int set, const struct experiment *even)
{
    AUTO_EXPERIMENT struct experiment in_runs = {0};
    write_experiment(evidence, set, true, &in_runs);
    return fmin(learner_time(evidence->learner, even, 0),
                learner_time(evidence->learner, &in_runs, 0)) /
           even->copies;
}

const struct observation *evidence_observe(struct form_evidence *evidence, int set)
{
    for (unsigned i = 0; i < evidence->count; i++)
        if (evidence->items[i].set == set)
            return &evidence->items[i];
    const struct learnt_form *form = evidence->form;
    AUTO_EXPERIMENT struct experiment experiment = {0};
    if (!write_experiment(evidence, set, false, &experiment))
        return NULL;
    struct observation *observation = &evidence->items[evidence->count];
    observation->set = set;
    observation->cycles = set == NO_SET ? form->throughput : time_mix(evidence, set, &experiment);
    if (isnan(observation->cycles))
        return NULL;
    observation->others.count = 0;
    double slots = form->class.slots + add_others(evidence, &experiment, &observation->others);
    observation->least_cycles =
        fmax(slots * evidence->learner->slot_cycles, form->own_latency / experiment.copies);
    if (experiment.has_dependency) /* it is not known how long that takes */
        observation->least_cycles = fmax(observation->least_cycles, form->throughput);
    evidence->count++;
    return observation;
}

double observation_error(const struct form_evidence *evidence,
                         const struct observation *observation, const struct port_guess *guess)
{
    struct port_load load;
    load.count = guess->load.count;
    memcpy(load.shares, guess->load.shares, load.count * sizeof *load.shares);
    for (unsigned i = 0; i < observation->others.count; i++)
        port_load_add(&load, observation->others.shares[i].ports,
                      observation->others.shares[i].uops);
    double least = fmax(observation->least_cycles, guess->stalls ? evidence->form->throughput : 0);
    return log(observation->cycles / fmax(least, port_load_cycles(&load, NULL)));
}

double evidence_misfit(const struct form_evidence *evidence, const struct port_guess *guess)
{
    double sum = 0;
    for (unsigned i = 0; i < evidence->count; i++) {
        double error = observation_error(evidence, &evidence->items[i], guess);
        bool is_slower = error > 0 && evidence->items[i].set != NO_SET;
        sum += fmax(fabs(error) - NOISE, 0) * (is_slower ? WEIGHT_OF_SLOWER : 1);
    }
    return sum;
}
