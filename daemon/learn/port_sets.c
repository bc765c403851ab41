/* Finds the sets of ports, and a blocker for each. A form of one slot that runs n times in a cycle
 * may be one uop on n ports. It becomes a blocker if the sets so far cannot explain it, and its
 * times beside their blockers tell which of their ports it shares. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arch/usage.h"
#include "base/memory.h"
#include "base/text.h"
#include "learn/port_search.h"
#include "learn/reference_moves.h"

static const double RATE_TOLERANCE = 0.04;
/* By this much a new set must explain a form better than the old ones do. */
static const double CLEAR_GAIN = 0.12;
/* Where the width hides whether two sets overlap, they are taken not to. */
static const double COST_OF_SHARED_PORT = 0.004;
static const double MOST_MISFIT_PER_OBSERVATION = 0.04;

static unsigned rate_of(const struct learnt_form *form)
{
    double rate = 1 / form->throughput;
    return fabs(rate / round(rate) - 1) < RATE_TOLERANCE ? (unsigned)round(rate) : 0;
}

/* One that is as fast as the renamer has a port only if it has a latency. */
static bool could_block(const struct learner *learner, const struct learnt_form *form)
{
    const struct form_facts *facts = &form->facts;
    unsigned rate = rate_of(form);
    if (!rate || form->class.slots > 1 || !form->is_pure || form->class.is_eliminated ||
        form->class.is_uncertain || facts->loads || facts->stores || facts->uses_x87_registers)
        return false;
    if (strcmp(form->name, FORM_OF_BRANCH) == 0)
        return true;
    bool has_vex = learner_find(learner, "vpand xmm, xmm, xmm");
    if (facts->vector_bits == 256 || (facts->vector_bits && has_vex && *facts->mnemonic != 'v'))
        return false;
    return facts->has_output && form->own_latency * rate < MOST_BLOCKER_OUTPUTS + 0.5 &&
           !strstr(form->name, "16") && !strstr(form->name, "sreg") &&
           !strstr(form->name, "imm64") && !strchr(form->name, '{') &&
           !arch_blocker_objection(facts->name);
}

/* The plainest form of a set should be its blocker. One that writes only the flags is best, since
 * results of different latencies collide on a port. */
static int plainness(const struct learnt_form *form)
{
    return -(int)(16 * form->facts.writes_register + 8 * (form->own_latency > 0) +
                  4 * !!strstr(form->name, "r8") + 2 * form_class_longest_latency(&form->class) +
                  !!strchr(form->name, '[') + !!strstr(form->name, "imm") +
                  100 * (strcmp(form->name, FORM_OF_BRANCH) == 0));
}

/* Wide sets come first, so that two uops on one are not taken for one uop on half of it. */
static int by_promise(const void *a, const void *b)
{
    const struct learnt_form *left = *(struct learnt_form *const *)a,
                             *right = *(struct learnt_form *const *)b;
    if (rate_of(left) != rate_of(right))
        return (int)rate_of(right) - (int)rate_of(left);
    return plainness(left) != plainness(right) ? plainness(right) - plainness(left)
                                               : strcmp(left->name, right->name);
}

struct placement_search {
    const struct form_evidence *evidence;
    uint32_t groups[MAX_MODEL_PORTS]; /* of ports that no set tells apart */
    unsigned group_count;
    uint32_t best;
    double least;
};

/* A port that loads or stores computes nothing. Where a store seems to share one, it has a second
 * uop, which carries its data. */
static uint32_t ports_open_to(const struct learner *learner, const struct learnt_form *form)
{
    const struct model *model = learner->model;
    uint32_t ports = (uint32_t)((1ULL << model->port_count) - 1);
    for (unsigned set = 0; set < model->set_count && !form->facts.loads && !form->facts.stores;
         set++)
        if (strstr(model->sets[set].blocker, "[m"))
            ports &= ~model->sets[set].ports;
    return ports;
}

static void group_ports(struct placement_search *search, const struct model *model)
{
    uint32_t rest = ports_open_to(search->evidence->learner, search->evidence->form);
    for (; rest; rest &= ~search->groups[search->group_count++]) {
        uint32_t first = rest & -rest, alike = rest;
        for (unsigned set = 0; set < model->set_count; set++)
            alike &=
                model->sets[set].ports & first ? model->sets[set].ports : ~model->sets[set].ports;
        search->groups[search->group_count] = alike;
    }
}

/* Takes some ports from each group from `group` on, and new ones for the rest. */
static void try_placements(struct placement_search *search, unsigned group, uint32_t taken,
                           unsigned left)
{
    unsigned old_count = search->evidence->learner->model->port_count;
    if (group < search->group_count && left) {
        for (uint32_t rest = search->groups[group];;
             taken |= rest & -rest, rest &= rest - 1, left--) {
            try_placements(search, group + 1, taken, left);
            if (!rest || !left)
                return;
        }
    }
    if (old_count + left > MAX_MODEL_PORTS)
        return;
    struct port_guess guess = {0};
    port_load_add(&guess.load, taken | (uint32_t)(((1ULL << left) - 1) << old_count), 1);
    double cost =
        evidence_misfit(search->evidence, &guess) + COST_OF_SHARED_PORT * __builtin_popcount(taken);
    if (cost < search->least) {
        search->least = cost;
        search->best = guess.load.shares[0].ports;
    }
}

/* It may share only the ports of blockers that it has run beside. */
static struct placement_search place(const struct form_evidence *evidence, unsigned rate)
{
    struct placement_search search = {evidence, .least = INFINITY};
    group_ports(&search, evidence->learner->model);
    try_placements(&search, 0, 0, rate);
    return search;
}

static int add_set(struct model *model, uint32_t ports, const struct learnt_form *blocker)
{
    for (unsigned set = 0; set < model->set_count; set++)
        if (model->sets[set].ports == ports)
            return (int)set;
    if (!ports || model->set_count == MAX_MODEL_PORT_SETS)
        return NO_SET;
    struct model_port_set *set = &model->sets[model->set_count];
    set->ports = ports;
    COPY_TEXT(set->blocker, blocker->name);
    while (model->port_count < MAX_MODEL_PORTS && ports >> model->port_count)
        model->port_count++;
    return (int)model->set_count++;
}

static void observe_all(struct form_evidence *evidence)
{
    evidence_observe(evidence, NO_SET);
    const struct model *model = evidence->learner->model;
    for (unsigned set = 0; set < model->set_count; set++)
        if (strcmp(model->sets[set].blocker, FORM_OF_BRANCH) != 0)
            evidence_observe(evidence, (int)set);
}

static bool joins_known_set(struct form_evidence *evidence, int *latest)
{
    const struct model *model = evidence->learner->model;
    for (unsigned i = 0; i < model->set_count; i++) {
        int set = (int)((*latest + i) % model->set_count);
        struct uop_counts counts = {0};
        counts.of_set[set] = 1;
        if ((unsigned)__builtin_popcount(model->sets[set].ports) == rate_of(evidence->form) &&
            uop_counts_confirm(evidence, &counts)) {
            uop_counts_apply(&counts, &evidence->form->class);
            *latest = set;
            return true;
        }
    }
    return false;
}

static void consider(struct learner *learner, struct learnt_form *form, int *latest)
{
    AUTO_FREE struct form_evidence *evidence = xcalloc(1, sizeof *evidence);
    evidence->learner = learner;
    evidence->form = form;
    if ((form->has_ports = joins_known_set(evidence, latest)))
        return;
    observe_all(evidence);
    struct uop_counts counts = uop_counts_search(evidence, false);
    struct placement_search search = place(evidence, rate_of(form));
    if (search.least + CLEAR_GAIN > uop_counts_cost(evidence, &counts) ||
        search.least > MOST_MISFIT_PER_OBSERVATION * evidence->count)
        return;
    int set = add_set(learner->model, search.best, form);
    if (set == NO_SET)
        return;
    form->class.uses[form->class.use_count++] = (struct set_use){set, 1};
    form->has_ports = true;
}

static void place_move(struct learner *learner, struct learnt_form *form)
{
    AUTO_FREE struct form_evidence *evidence = xcalloc(1, sizeof *evidence);
    evidence->learner = learner;
    evidence->form = form;
    observe_all(evidence);
    unsigned rate = (unsigned)fmax(round(1 / form->throughput), 1);
    *(form->facts.loads ? &form->class.load_set : &form->class.store_set) =
        add_set(learner->model, place(evidence, rate).best, form);
    form->has_ports = true;
}

static void find_data_uop(struct learner *learner, struct learnt_form *store)
{
    AUTO_FREE struct form_evidence *evidence = xcalloc(1, sizeof *evidence);
    evidence->learner = learner;
    evidence->form = store;
    struct uop_counts counts = uop_counts_search(evidence, false);
    uop_counts_apply(&counts, &store->class);
}

void learn_port_sets(struct learner *learner)
{
    for (const struct reference_move *move = reference_moves; move->load; move++) {
        struct learnt_form *forms[] = {learner_find(learner, move->load),
                                       learner_find(learner, move->store)};
        for (size_t i = 0; i < COUNT_OF(forms); i++)
            if (forms[i] && forms[i]->throughput > 0 &&
                reference_move_for(learner, move->vector_bits) == move)
                place_move(learner, forms[i]);
    }
    AUTO_FREE struct learnt_form **candidates = xcalloc(learner->form_count, sizeof(void *));
    size_t count = 0;
    for (size_t i = 0; i < learner->form_count; i++)
        if (learner->forms[i].throughput > 0 && could_block(learner, &learner->forms[i]))
            candidates[count++] = &learner->forms[i];
    qsort(candidates, count, sizeof(void *), by_promise);
    int latest = 0;
    for (size_t i = 0; i < count && learner_report(learner, "port sets", i, count); i++)
        consider(learner, candidates[i], &latest);
    for (const struct reference_move *move = reference_moves; move->load; move++) {
        struct learnt_form *store = learner_find(learner, move->store);
        if (store && store->has_ports)
            find_data_uop(learner, store);
    }
}
