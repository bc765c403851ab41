#include "learn/port_search.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "arch/usage.h"

static const double COST_OF_UOP = 0.03, COST_OF_UOP_WITHOUT_SLOT = 0.06, COST_OF_STALL = 0.08,
                    COST_OF_NO_UOP = 0.5;
/* How much slower and faster than expected a time may be, and still confirm a guess. */
static const double MOST_SLOWER = 0.12, MOST_FASTER = 0.06;
static const double MOST_MISFIT_PER_OBSERVATION = 0.04;

struct uop_counts uop_counts_of(const struct form_class *class)
{
    struct uop_counts counts = {0};
    for (unsigned i = 0; i < class->use_count; i++)
        counts.of_set[class->uses[i].set] = class->uses[i].uops;
    return counts;
}

void uop_counts_apply(const struct uop_counts *counts, struct form_class *class)
{
    memset(class->uses, 0, sizeof class->uses);
    class->use_count = 0;
    for (int set = 0; set < MAX_MODEL_PORT_SETS && class->use_count < MAX_CLASS_SETS; set++)
        if (counts->of_set[set])
            class->uses[class->use_count++] = (struct set_use){set, counts->of_set[set]};
}

bool form_must_compute(const struct learnt_form *form)
{
    const struct form_facts *facts = &form->facts;
    return facts->has_output && !form->class.is_eliminated &&
           !(facts->only_moves && (facts->loads || facts->stores));
}

static unsigned total_of(const struct uop_counts *counts, unsigned set_count, unsigned *used_sets)
{
    unsigned total = *used_sets = 0;
    for (unsigned set = 0; set < set_count; set++) {
        total += counts->of_set[set];
        *used_sets += counts->of_set[set] > 0;
    }
    return total;
}

static void make_guess(const struct form_evidence *evidence, const struct uop_counts *counts,
                       struct port_guess *guess)
{
    const struct model *model = evidence->learner->model;
    const struct form_class *class = &evidence->form->class;
    guess->load.count = 0;
    guess->stalls = counts->stalls;
    for (int set = 0; set < (int)model->set_count; set++) {
        unsigned uops = counts->of_set[set] + (set == class->load_set) + (set == class->store_set);
        if (uops)
            port_load_add(&guess->load, model->sets[set].ports, uops);
    }
}

double uop_counts_cost(const struct form_evidence *evidence, const struct uop_counts *counts)
{
    unsigned sets, total = total_of(counts, evidence->learner->model->set_count, &sets);
    if (total > MAX_CLASS_UOPS || sets > MAX_CLASS_SETS)
        return INFINITY;
    struct port_guess guess;
    make_guess(evidence, counts, &guess);
    /* A slow form's uops show less, so they must cost less. */
    double uops = COST_OF_UOP * total +
                  COST_OF_UOP_WITHOUT_SLOT * fmax((double)total - evidence->form->class.slots, 0);
    return evidence_misfit(evidence, &guess) + uops / fmax(evidence->form->throughput, 1) +
           COST_OF_STALL * counts->stalls +
           (!total && form_must_compute(evidence->form) ? COST_OF_NO_UOP : 0);
}

bool uop_counts_fit(const struct form_evidence *evidence, const struct uop_counts *counts)
{
    return uop_counts_cost(evidence, counts) <= MOST_MISFIT_PER_OBSERVATION * (evidence->count + 4);
}

static bool fits(struct form_evidence *evidence, int set, const struct port_guess *guess)
{
    const struct observation *observation = evidence_observe(evidence, set);
    double error = observation ? observation_error(evidence, observation, guess) : NAN;
    return error > -MOST_FASTER && error < (set == NO_SET ? MOST_FASTER : MOST_SLOWER);
}

bool uop_counts_confirm(struct form_evidence *evidence, const struct uop_counts *counts)
{
    struct port_guess guess;
    make_guess(evidence, counts, &guess);
    if (!fits(evidence, NO_SET, &guess))
        return false;
    for (unsigned i = 0; i < evidence->count; i++)
        if (!fits(evidence, evidence->items[i].set, &guess))
            return false;
    for (int set = 0; set < (int)evidence->learner->model->set_count; set++)
        if (counts->of_set[set] && !fits(evidence, set, &guess))
            return false;
    return true;
}

/* A branch as a blocker might be taken after another form. Some cores close a port while 512-bit
 * uops are in flight, and some make SSE wait after wider code. */
static bool suits(const struct form_evidence *evidence, int set)
{
    const struct form_facts *form = &evidence->form->facts;
    const struct learnt_form *blocker =
        learner_find(evidence->learner, evidence->learner->model->sets[set].blocker);
    if (!blocker || strcmp(blocker->name, FORM_OF_BRANCH) == 0)
        return false;
    const struct form_facts *facts = &blocker->facts;
    bool is_vector = form->vector_bits || form->uses_x87_registers || form->uses_masks;
    return (!facts->vector_bits || is_vector) &&
           facts->vector_bits <= MAX(form->vector_bits, 128) && (!facts->loads || form->loads) &&
           (!facts->stores || form->stores || is_vector);
}

static bool try_counts(const struct form_evidence *evidence, const struct uop_counts *tried,
                       struct uop_counts *best, double *least)
{
    double cost = uop_counts_cost(evidence, tried);
    if (!(cost < *least - 1e-9))
        return false;
    *best = *tried;
    *least = cost;
    return true;
}

/* Adds, removes or moves one uop at a time. The first observation is of no set, and stands for
 * neither source nor destination. */
static double improve(const struct form_evidence *evidence, struct uop_counts *counts)
{
    double least = uop_counts_cost(evidence, counts);
    for (bool has_improved = true; has_improved;) {
        const struct uop_counts start = *counts;
        has_improved = false;
        for (unsigned i = 0; i < evidence->count; i++) {
            int from = evidence->items[i].set;
            for (unsigned j = 0; j < evidence->count && (from == NO_SET || start.of_set[from]);
                 j++) {
                struct uop_counts tried = start;
                if (from != NO_SET)
                    tried.of_set[from]--;
                if (evidence->items[j].set != NO_SET)
                    tried.of_set[evidence->items[j].set]++;
                has_improved |= try_counts(evidence, &tried, counts, &least);
            }
        }
    }
    return least;
}

/* All of its time on the one set that suits that best. */
static struct uop_counts fill_one_set(const struct form_evidence *evidence)
{
    struct uop_counts best = {0};
    double least = INFINITY;
    for (unsigned i = 0; i < evidence->count; i++) {
        int set = evidence->items[i].set;
        if (set == NO_SET)
            continue;
        double uops = evidence->form->throughput *
                      __builtin_popcount(evidence->learner->model->sets[set].ports);
        struct uop_counts tried = {0};
        tried.of_set[set] = (uint8_t)fmin(fmax(round(uops), 1), MAX_CLASS_UOPS);
        try_counts(evidence, &tried, &best, &least);
    }
    return best;
}

struct uop_counts uop_counts_search(struct form_evidence *evidence, bool may_stall)
{
    evidence_observe(evidence, NO_SET);
    for (int set = 0; set < (int)evidence->learner->model->set_count; set++)
        if (suits(evidence, set))
            evidence_observe(evidence, set);
    struct uop_counts starts[] = {{.stalls = false}, fill_one_set(evidence), {.stalls = may_stall}},
                      best = {0};
    double least = INFINITY;
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        double cost = improve(evidence, &starts[i]);
        if (cost < least) {
            least = cost;
            best = starts[i];
        }
    }
    return best;
}
