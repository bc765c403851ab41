#include "learn/form_latencies.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* A reading that is further than this from a whole number gets a second. */
static const double NEAR_WHOLE = 0.2;

/* No timing can tell how the two ways of a round trip share its time, so each gets half. */
static double helper_cycles(struct learner *learner, const struct chain *chain)
{
    double sum = 0;
    for (unsigned i = 0; i < chain->helper_count; i++) {
        AUTO_EXPERIMENT struct experiment experiment;
        bool is_round_trip = arch_helper_experiment(chain->helpers[i], &experiment);
        sum += round(learner_time_well(learner, &experiment)) / (is_round_trip ? 2 : 1);
    }
    return sum;
}

static double time_chain(struct learner *learner, const struct chain *chain)
{
    const struct experiment *experiment = &chain->experiment;
    double cycles = learner_time(learner, experiment, 0) / experiment->copies;
    if (cycles > SHORTEST_EXECUTED && fabs(cycles - round(cycles)) > NEAR_WHOLE)
        cycles = fmin(cycles, learner_time(learner, experiment, 1) / experiment->copies);
    return cycles - helper_cycles(learner, chain);
}

static void add_pair(struct form_class *class, const char *from, const char *to, double cycles)
{
    if (class->pair_count == MAX_CLASS_LATENCIES)
        return;
    struct pair_latency *pair = &class->pairs[class->pair_count++];
    COPY_TEXT(pair->from, from);
    COPY_TEXT(pair->to, to);
    /* Contention only adds, so a figure rounds down sooner than up. */
    pair->cycles = (unsigned)fmin(fmax(cycles + 0.35, 0), MAX_CLASS_CYCLES);
}

static bool has_pair(const struct form_class *class, const char *from, const char *to)
{
    for (unsigned i = 0; i < class->pair_count; i++)
        if (strcmp(class->pairs[i].from, from) == 0 && strcmp(class->pairs[i].to, to) == 0)
            return true;
    return false;
}

static bool has_pair_to(const struct form_class *class, const char *to)
{
    for (unsigned i = 0; i < class->pair_count; i++)
        if (strcmp(class->pairs[i].to, to) == 0)
            return true;
    return false;
}

static void set_one_latency(struct form_class *class, unsigned cycles)
{
    memset(class->pairs, 0, sizeof class->pairs);
    class->has_pairs = false;
    class->pair_count = 0;
    class->latency = cycles;
}

void form_class_eliminate(struct form_class *class)
{
    set_one_latency(class, 0);
    class->is_eliminated = true;
}

/* What the chains of one form showed, besides its pairs. */
struct findings {
    unsigned independent_count;
    bool has_address_input; /* other than as the source of its load */
    bool runs_in_place;     /* a register's chain to itself took no time */
};

/* A chain through memory with an operation of one cycle. */
static double plain_update_cycles(struct learner *learner)
{
    if (learner->update_cycles == 0) {
        AUTO_EXPERIMENT struct experiment copy;
        arch_form_sample("add [m8], r8", &copy);
        learner->update_cycles = learner_time_well(learner, &copy);
    }
    return learner->update_cycles;
}

static void take_chain(struct learner *learner, struct learnt_form *form, const struct chain *chain,
                       struct findings *findings)
{
    bool is_own = strcmp(chain->from, chain->to) == 0;
    if (chain->kind == CHAIN_MEMORY && !is_own)
        return;
    double cycles = time_chain(learner, chain);
    if (is_own && (chain->kind == CHAIN_MEMORY || strncmp(chain->from, "op", 2) == 0))
        form->own_latency = fmax(form->own_latency, cycles);
    if (chain->kind == CHAIN_MEMORY && cycles > 0)
        add_pair(&form->class, MEMORY_LABEL, MEMORY_LABEL,
                 fmax(cycles - plain_update_cycles(learner) + 1, 1));
    if (chain->kind == CHAIN_MEMORY || isnan(cycles))
        return;
    if (cycles < SHORTEST_EXECUTED) {
        findings->independent_count++;
        findings->runs_in_place |= !chain->helper_count && chain->kind == CHAIN_REGISTERS;
    } else if (chain->kind == CHAIN_ADDRESS && form->facts.loads && !strcmp(chain->from, "base")) {
        add_pair(&form->class, MEMORY_LABEL, chain->to,
                 cycles - learner->model->parameters[LOAD_LATENCY]);
    } else {
        findings->has_address_input |= chain->kind == CHAIN_ADDRESS;
        add_pair(&form->class, chain->from, chain->to, cycles);
    }
}

/* Some cores wait for a destination that the form only writes. */
static bool add_false_dependency(struct learner *learner, struct learnt_form *form)
{
    const struct form_facts *facts = &form->facts;
    unsigned latency = form_class_longest_latency(&form->class);
    AUTO_EXPERIMENT struct experiment alone = {0};
    if (!form->is_pure || facts->stores || has_pair(&form->class, "op1", "op1") ||
        (!has_pair(&form->class, "op2", "op1") && !has_pair(&form->class, MEMORY_LABEL, "op1")) ||
        latency < 2 * form->throughput || latency < 2 || !arch_form_sample(facts->name, &alone))
        return false;
    double cycles = learner_time(learner, &alone, 0);
    if (!(cycles > fmax(1.5 * form->throughput, SHORTEST_EXECUTED)) ||
        !(learner_time(learner, &alone, 1) > 0.9 * cycles))
        return false;
    add_pair(&form->class, "op1", "op1", cycles);
    form->own_latency = cycles;
    return true;
}

static bool pairs_are_equal(const struct form_class *class)
{
    for (unsigned i = 1; i < class->pair_count; i++)
        if (class->pairs[i].cycles != class->pairs[0].cycles)
            return false;
    return true;
}

/* For a form that no chain can run through. */
static unsigned assumed_latency(const struct learnt_form *form)
{
    const struct form_facts *facts = &form->facts;
    if (!facts->has_output || (facts->only_moves && (facts->loads || facts->stores)))
        return 0;
    return (unsigned)fmin(fmax(form->throughput, 1), MAX_CLASS_CYCLES);
}

void learn_latencies(struct learner *learner, struct learnt_form *form)
{
    struct form_class *class = &form->class;
    struct findings findings = {0};
    size_t count;
    const char *obstacle;
    AUTO_FREE struct chain *chains = arch_form_chains(form->facts.name, &count, &obstacle);
    class->has_pairs = true;
    for (size_t i = 0; i < count; i++) {
        take_chain(learner, form, &chains[i], &findings);
        experiment_free(&chains[i].experiment);
    }
    if (findings.runs_in_place && !form->facts.loads && !form->facts.stores &&
        form->throughput < SHORTEST_EXECUTED && !has_pair_to(class, "op1"))
        form_class_eliminate(class);
    else if (!class->pair_count && !findings.independent_count)
        set_one_latency(class, assumed_latency(form));
    else if (!add_false_dependency(learner, form) && !findings.independent_count &&
             !findings.has_address_input && pairs_are_equal(class))
        set_one_latency(class, class->pairs[0].cycles);
    class->is_uncertain |= !count && form->facts.uses_x87_registers;
}
