#include "learn/learner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "snippet/annotations.h"

double learner_time(struct learner *learner, const struct experiment *experiment, unsigned reading)
{
    if (learner->is_stopped || !experiment->code.size)
        return NAN;
    struct journal_entry entry = {.key = experiment_key(experiment, reading)};
    const struct journal_entry *known = timing_journal_find(&learner->journal, entry.key);
    if (known) {
        entry = *known;
    } else {
        double cycles = 0;
        entry.outcome = learner->learning->time(learner->learning->context, experiment, &cycles);
        entry.cycles = (float)cycles;
        learner->is_stopped = entry.outcome == EXPERIMENT_STOPPED;
        if (!learner->is_stopped)
            timing_journal_add(&learner->journal, entry);
    }
    learner->doubts += entry.outcome == EXPERIMENT_DOUBTED;
    return entry.outcome < EXPERIMENT_FAILED && entry.cycles > 0 ? entry.cycles : NAN;
}

double learner_time_well(struct learner *learner, const struct experiment *experiment)
{
    double a = learner_time(learner, experiment, 0), b = learner_time(learner, experiment, 1),
           c = learner_time(learner, experiment, 2);
    return fmax(fmin(a, b), fmin(fmax(a, b), c));
}

bool learner_try_text(const struct learner *learner, const char *text,
                      struct experiment *experiment, struct error *error)
{
    *experiment = (struct experiment){.copies = 1};
    AUTO_SOURCE struct source_text source = source_text_read(text);
    __attribute__((cleanup(module_free))) struct module module = {0};
    __attribute__((cleanup(notes_free))) struct notes warnings = {0};
    __attribute__((cleanup(requested_state_free))) struct requested_state state = {0};
    struct assembly assembly = {&source, .syntax = SYNTAX_INTEL};
    if (!annotations_read(&source, &state, error) ||
        !assembler_run(learner->learning->assembler, &assembly, &module, &warnings, error))
        return false;
    struct code code = module_code(&module, module.code[0]);
    buffer_append(&experiment->code, code.bytes, code.size);
    experiment->registers = TAKE(state.registers);
    experiment->register_count = state.register_count;
    return true;
}

bool learner_assemble(struct learner *learner, const char *text, struct experiment *experiment)
{
    *experiment = (struct experiment){.copies = 1};
    learner->is_stopped =
        learner->is_stopped || !learner_try_text(learner, text, experiment, learner->error);
    return !learner->is_stopped;
}

bool learner_report(struct learner *learner, const char *step, size_t done, size_t total)
{
    learner->learning->report(learner->learning->context, step, done, total);
    return !learner->is_stopped;
}

static int compare_name(const void *name, const void *form)
{
    return strcmp(name, ((const struct learnt_form *)form)->name);
}

struct learnt_form *learner_find(const struct learner *learner, const char *name)
{
    struct learnt_form *form =
        bsearch(name, learner->forms, learner->form_count, sizeof *form, compare_name);
    return form && form->throughput > 0 ? form : NULL;
}
