/* The ports of each form that is no blocker. Most are like a form that is known, and one or two
 * timings confirm that. Only the others are timed beside every blocker. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "learn/port_search.h"
#include "learn/reference_moves.h"

enum {
    MOST_GUESSES = 3
};

static const double SAME_THROUGHPUT = 0.05;

static unsigned memory_bits(const struct learnt_form *form)
{
    const char *operand = strstr(form->name, "[m");
    return operand ? strtoul(operand + 2, NULL, 10) : 0;
}

static const struct reference_move *move_like(const struct learner *learner,
                                              const struct learnt_form *form)
{
    bool is_vector = form->facts.vector_bits || form->facts.uses_x87_registers;
    return reference_move_for(learner, is_vector ? MAX(memory_bits(form), 128) : 0);
}

static void give_memory_ports(const struct learner *learner, struct learnt_form *form)
{
    const struct form_facts *facts = &form->facts;
    const struct reference_move *move = move_like(learner, form);
    const struct learnt_form *load = learner_find(learner, move->load),
                             *store = learner_find(learner, move->store);
    if (facts->loads && load)
        form->class.load_set = load->class.load_set;
    if (facts->stores && store)
        form->class.store_set = store->class.store_set;
}

/* The same operation with a register in place of its memory operand, or NULL. */
static const struct learnt_form *find_register_form(const struct learner *learner,
                                                    const struct learnt_form *form)
{
    const char *start = strstr(form->name, "[m");
    if (!start)
        return NULL;
    const char *end = strchr(start, ']') + 1;
    end = strncmp(end, "{1to", 4) == 0 ? strchr(end, '}') + 1 : end;
    AUTO_FREE char *general = xasprintf("r%u", memory_bits(form));
    const char *const words[] = {general, "xmm", "ymm", "zmm", "mm", "r32"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        AUTO_FREE char *name =
            xasprintf("%.*s%s%s", (int)(start - form->name), form->name, words[i], end);
        const struct learnt_form *other = learner_find(learner, name);
        if (other && other->has_ports)
            return other;
    }
    return NULL;
}

/* A move may do its work within the load or the store. */
static bool take_from_register_form(struct form_evidence *evidence, struct uop_counts *counts)
{
    const struct learnt_form *form = evidence->form,
                             *other = find_register_form(evidence->learner, form);
    if (!other && form_must_compute(form))
        return false;
    struct uop_counts none = {0};
    *counts = other ? uop_counts_of(&other->class) : none;
    if (form_must_compute(form))
        return form->class.slots <= other->class.slots + form->facts.stores &&
               form->throughput > (1 - 2 * SAME_THROUGHPUT) * other->throughput;
    for (unsigned i = 0; other && i < other->class.use_count; i++)
        evidence_observe(evidence, other->class.uses[i].set);
    if (uop_counts_cost(evidence, &none) <= uop_counts_cost(evidence, counts))
        *counts = none;
    return form->class.slots == 1;
}

static bool take_from_plain_store(struct form_evidence *evidence, struct uop_counts *counts)
{
    const struct learnt_form *form = evidence->form;
    const struct learnt_form *plain =
        learner_find(evidence->learner, move_like(evidence->learner, form)->store);
    if (!plain || !form->facts.stores || form_must_compute(form))
        return false;
    *counts = uop_counts_of(&plain->class);
    return plain->class.use_count && uop_counts_confirm(evidence, counts);
}

static bool is_alike(const struct learnt_form *form, const struct learnt_form *other)
{
    return other->has_ports && other->class.use_count && other->class.slots == form->class.slots &&
           other->class.load_set == form->class.load_set &&
           other->class.store_set == form->class.store_set && !other->class.is_uncertain &&
           !other->facts.vector_bits == !form->facts.vector_bits &&
           fabs(other->throughput / form->throughput - 1) < SAME_THROUGHPUT &&
           form_class_longest_latency(&other->class) == form_class_longest_latency(&form->class);
}

static bool take_from_similar_form(struct form_evidence *evidence, struct uop_counts *counts)
{
    const struct learner *learner = evidence->learner;
    struct uop_counts tried[MOST_GUESSES];
    size_t own = evidence->form - learner->forms, count = 0;
    for (size_t back = 1; back < learner->form_count && count < MOST_GUESSES; back++) {
        const struct learnt_form *other =
            &learner->forms[(own + learner->form_count - back) % learner->form_count];
        if (!is_alike(evidence->form, other))
            continue;
        *counts = tried[count] = uop_counts_of(&other->class);
        size_t first = 0;
        while (memcmp(&tried[first], counts, sizeof *counts) != 0)
            first++;
        if (first == count && (count++, uop_counts_confirm(evidence, counts)))
            return true;
    }
    return false;
}

static bool needs_no_port(const struct learner *learner, const struct learnt_form *form)
{
    bool fills_width = form->throughput < 1.1 * form->class.slots * learner->slot_cycles;
    return form->class.is_eliminated ||
           (fills_width && !form->facts.has_output && !form->facts.loads);
}

static void learn_ports(struct learner *learner, struct learnt_form *form)
{
    give_memory_ports(learner, form);
    form->has_ports = true;
    if (needs_no_port(learner, form) || form->throughput > SLOWEST_WITH_PORTS)
        return;
    AUTO_FREE struct form_evidence *evidence = xcalloc(1, sizeof *evidence);
    evidence->learner = learner;
    evidence->form = form;
    evidence_observe(evidence, NO_SET);
    struct uop_counts counts;
    bool uses_memory = form->facts.loads || form->facts.stores;
    if (!take_from_plain_store(evidence, &counts) &&
        !(uses_memory && take_from_register_form(evidence, &counts)) &&
        !take_from_similar_form(evidence, &counts)) {
        counts = uop_counts_search(evidence, true);
        form->class.is_uncertain |= !uop_counts_fit(evidence, &counts);
    }
    uop_counts_apply(&counts, &form->class);
}

/* Later forms are timed among earlier ones, or compared with them. */
static unsigned turn_of(const struct learnt_form *form)
{
    return form->facts.loads || form->facts.stores ? 2 : !form->is_pure;
}

void learn_form_ports(struct learner *learner)
{
    size_t done = 0;
    for (unsigned turn = 0; turn < 3; turn++) {
        for (struct learnt_form *form = learner->forms; form < learner->forms + learner->form_count;
             form++) {
            if (turn_of(form) != turn)
                continue;
            if (!learner_report(learner, "ports", done++, learner->form_count))
                return;
            if (form->throughput > 0 && !form->has_ports)
                learn_ports(learner, form);
        }
    }
}
