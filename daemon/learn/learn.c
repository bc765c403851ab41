#include "learn/learn.h"

#include <stdlib.h>
#include <string.h>

#include "arch/usage.h"
#include "base/memory.h"
#include "learn/learner.h"

/* It stands for all conditional branches, and is never taken. */
static const char SAMPLE_BRANCH[] = "jo rel8";

static bool is_wanted(const struct learning *learning, const struct form_facts *facts)
{
    /* The experiments for the parameters are made of these. */
    static const char *const needed[] = {"add",   "addps", "and",  "cmp",     "dec",   "div",
                                         "imul",  "inc",   "lea",  "mov",     "movzx", "movups",
                                         "mulps", "nop",   "not",  "paddd",   "pand",  "pop",
                                         "push",  "setz",  "test", "vmovups", "vpand", "xor"};
    if (!facts->on_host || facts->skipped)
        return false;
    bool is_named = learning->mnemonic_count == 0;
    for (size_t i = 0; !is_named && i < learning->mnemonic_count; i++)
        is_named = strcasecmp(facts->mnemonic, learning->mnemonics[i]) == 0;
    for (size_t i = 0; !is_named && i < COUNT_OF(needed); i++)
        is_named = strcmp(facts->mnemonic, needed[i]) == 0 && !strstr(facts->name, "r8h") &&
                   !strstr(facts->name, "lock");
    return is_named;
}

static const char *name_of(const struct learnt_form *form)
{
    return strcmp(form->facts.name, SAMPLE_BRANCH) == 0 ? FORM_OF_BRANCH : form->facts.name;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(name_of(a), name_of(b));
}

static void list_forms(struct learner *learner)
{
    size_t count, kept = 0;
    AUTO_FREE struct form_facts *all = arch_forms_scan(&count);
    struct learnt_form *forms = NULL;
    arch_form_find(SAMPLE_BRANCH, &APPEND(forms, kept)->facts);
    for (size_t i = 0; i < count; i++)
        if (is_wanted(learner->learning, &all[i]))
            APPEND(forms, kept)->facts = all[i];
    qsort(forms, kept, sizeof *forms, by_name);
    for (size_t i = 0; i < kept; i++)
        if (!learner->form_count || by_name(&forms[learner->form_count - 1], &forms[i]) != 0)
            forms[learner->form_count++] = forms[i];
    for (size_t i = 0; i < learner->form_count; i++)
        forms[i].name = name_of(&forms[i]);
    learner->forms = forms;
}

static bool check_mnemonics(const struct learner *learner)
{
    const struct learning *learning = learner->learning;
    for (size_t i = 0; i < learning->mnemonic_count; i++) {
        size_t form = 0;
        while (form < learner->form_count &&
               strcasecmp(learner->forms[form].facts.mnemonic, learning->mnemonics[i]) != 0)
            form++;
        if (form == learner->form_count)
            return error_set(learner->error, "unknown_instruction",
                             "this host can measure no instruction named \"%s\"",
                             learning->mnemonics[i]);
    }
    return true;
}

bool learn_model(const struct learning *learning, struct model *model, struct error *error)
{
    struct learner learner = {learning, model, .error = error};
    timing_journal_open(&learner.journal, learning->journal);
    list_forms(&learner);
    learner.is_stopped = !check_mnemonics(&learner);
    learn_width(&learner);
    for (size_t i = 0;
         i < learner.form_count && learner_report(&learner, "forms", i, learner.form_count); i++)
        learn_form_costs(&learner, &learner.forms[i]);
    void (*const steps[])(struct learner *) = {
        learn_port_sets,    learn_form_ports,     learn_dividers,        learn_domains,
        learn_port_names,   learn_sizes,          learner_publish_forms, learn_parameters,
        learn_serial_units, learner_publish_forms};
    for (size_t i = 0; i < COUNT_OF(steps) && !learner.is_stopped; i++)
        steps[i](&learner);
    model->origin.experiments = learner.journal.count;
    timing_journal_free(&learner.journal);
    free(learner.forms);
    return !learner.is_stopped;
}
