#include "learn/one_form.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arch/usage.h"
#include "base/memory.h"
#include "learn/port_search.h"

static const double CLEARLY_CHEAPER = 0.03;

/* As learning would know it, had it just made the model. */
static void recall_form(struct learner *learner, const char *name)
{
    const struct form_class *class = model_find_form(learner->model, name);
    struct form_facts facts;
    for (size_t i = 0; i < learner->form_count; i++)
        if (strcmp(learner->forms[i].facts.name, name) == 0)
            return;
    if (class && arch_form_find(name, &facts) && facts.on_host && strcmp(facts.name, name) == 0)
        *APPEND(learner->forms, learner->form_count) = (struct learnt_form){
            .facts = facts,
            .throughput = model_throughput(learner->model, class),
            .class = *class,
            .is_pure = true,
            .has_ports = true,
        };
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct learnt_form *)a)->facts.name,
                  ((const struct learnt_form *)b)->facts.name);
}

/* The form, the instructions that its copies need, and the blockers. */
static void recall_forms(struct learner *learner, const char *name)
{
    AUTO_EXPERIMENT struct experiment copies;
    arch_form_copies(name, 1, &copies);
    struct code code = {(const uint8_t *)copies.code.data, .size = copies.code.size};
    struct instruction_usage usage;
    recall_form(learner, name);
    for (size_t offset = 0; offset < code.size && arch_usage(code, offset, &usage);
         offset += usage.length)
        recall_form(learner, usage.form);
    for (unsigned set = 0; set < learner->model->set_count; set++)
        recall_form(learner, learner->model->sets[set].blocker);
    if (learner->forms)
        qsort(learner->forms, learner->form_count, sizeof *learner->forms, by_name);
    for (size_t i = 0; i < learner->form_count; i++)
        learner->forms[i].name = learner->forms[i].facts.name;
}

static double own_latency(const struct learnt_form *form)
{
    const struct form_class *class = &form->class;
    double longest = form->facts.writes_register && !class->has_pairs ? class->latency : 0;
    for (const struct pair_latency *pair = class->pairs; pair < class->pairs + class->pair_count;
         pair++)
        if (strcmp(pair->from, pair->to) == 0 && strcmp(pair->from, "flags") != 0)
            longest = fmax(longest, pair->cycles);
    return longest;
}

/* The model's uops are only the first guess, which saves most of the timings where it fits. */
static void find_uops(struct learner *learner, struct learnt_form *form)
{
    AUTO_FREE struct form_evidence *evidence = xcalloc(1, sizeof *evidence);
    evidence->learner = learner;
    evidence->form = form;
    struct uop_counts counts = uop_counts_of(&form->class);
    counts.stalls = form->class.unit != SERIAL_NONE;
    if (uop_counts_confirm(evidence, &counts))
        return;
    struct uop_counts searched = uop_counts_search(evidence, true);
    if (uop_counts_cost(evidence, &searched) < uop_counts_cost(evidence, &counts) - CLEARLY_CHEAPER)
        counts = searched;
    uop_counts_apply(&counts, &form->class);
    form->class.is_uncertain |= !uop_counts_fit(evidence, &counts);
}

bool learn_one_form(const struct learning *learning, const struct model *model,
                    const struct form_facts *facts, struct form_class *found)
{
    struct model borrowed = *model;
    const struct form_class *zeroing = model_find_form(model, "xor r32, r32" SAME_SUFFIX);
    struct learner learner = {learning, &borrowed,
                              .slot_cycles = 1 / model->parameters[RENAME_WIDTH],
                              .fills_with_nops = !zeroing || zeroing->use_count};
    timing_journal_open(&learner.journal, -1);
    recall_forms(&learner, facts->name);
    struct learnt_form *form = learner_find(&learner, facts->name);
    if (form) {
        form->own_latency = own_latency(form);
        learn_form_rate(&learner, form);
        if (form->throughput > 0 && form->throughput <= SLOWEST_WITH_PORTS)
            find_uops(&learner, form);
        *found = form->class;
    }
    bool is_found = form && form->throughput > 0 && !learner.is_stopped;
    timing_journal_free(&learner.journal);
    free(learner.forms);
    return is_found;
}
