/* From what was learnt of each form to the model's classes. */
#include <stdlib.h>
#include <string.h>

#include "arch/usage.h"
#include "base/memory.h"
#include "learn/learner.h"

static void drop_uops(struct form_class *class)
{
    memset(class->uses, 0, sizeof class->uses);
    class->use_count = 0;
    class->unit = SERIAL_NONE;
    class->unit_cycles = 0;
    class->domain = DOMAIN_NONE;
}

/* Such as `sbb`, it may still wait for the flags. */
static void drop_register_inputs(struct form_class *class, bool reads_flags)
{
    unsigned latency = form_class_longest_latency(class);
    memset(class->pairs, 0, sizeof class->pairs);
    class->has_pairs = true;
    class->latency = class->pair_count = 0;
    if (!reads_flags)
        return;
    class->pairs[class->pair_count++] = (struct pair_latency){"flags", "op1", latency};
    class->pairs[class->pair_count++] = (struct pair_latency){"flags", "flags", latency};
}

static void add_on_one_register(struct learner *learner, const struct learnt_form *form)
{
    struct form_class class = form->class;
    if (form->same == SAME_IS_EXECUTED) {
        const struct learnt_form *simple =
            learner_find(learner, form->facts.vector_bits ? "pand xmm, xmm" : "not r64");
        if (!simple)
            return;
        class = simple->class;
    } else {
        drop_register_inputs(&class, !form->is_pure);
    }
    if (form->same == SAME_IS_FREE)
        drop_uops(&class);
    class.fuses = false;
    AUTO_FREE char *name = xasprintf("%s" SAME_SUFFIX, form->name);
    if (strlen(name) < FORM_NAME_BYTES)
        model_add_form(learner->model, name, &class);
}

/* A taken branch shows the front end's cost and hides its own, so these borrow that of one that is
 * not taken, with a store or a load. */
static void add_other_branches(struct learner *learner)
{
    const struct learnt_form *branch = learner_find(learner, FORM_OF_BRANCH),
                             *store = learner_find(learner, "mov [m64], r64"),
                             *load = learner_find(learner, "mov r64, [m64]");
    if (!branch || !store || !load)
        return;
    struct form_class jump = branch->class;
    jump.is_uncertain = true;
    struct form_class call = jump, back = jump;
    call.slots += store->class.slots;
    call.store_set = store->class.store_set;
    back.load_set = load->class.load_set;
    model_add_form(learner->model, FORM_OF_JUMP, &jump);
    model_add_form(learner->model, FORM_OF_CALL, &call);
    model_add_form(learner->model, FORM_OF_RETURN, &back);
}

void learner_publish_forms(struct learner *learner)
{
    struct model *model = learner->model;
    for (size_t i = 0; i < model->form_count; i++)
        free(model->forms[i].name);
    free(TAKE(model->forms));
    free(TAKE(model->classes));
    model->form_count = model->class_count = 0;
    for (const struct learnt_form *form = learner->forms;
         form < learner->forms + learner->form_count; form++) {
        if (form->throughput > 0)
            model_add_form(model, form->name, &form->class);
        if (form->throughput > 0 && form->same)
            add_on_one_register(learner, form);
    }
    add_other_branches(learner);
    const struct learnt_form *simple = learner_find(learner, "not r64");
    if (learner->executes_stack_copies && simple)
        model_add_form(model, FORM_OF_STACK_COPY, &simple->class);
    model_sort_forms(model);
}
