#include "engine/outcome.h"

#include <stdlib.h>
#include <string.h>

void counter_check_free(struct counter_check *check)
{
    free(check->counter);
    free(check->snippet);
    free(check->detail);
}

bool outcome_was_cut_short(const struct outcome *outcome)
{
    const char *code = outcome->failure.error.code;
    return code && (strcmp(code, "cancelled") == 0 || strcmp(code, "shutting_down") == 0);
}

void result_free(struct result *result)
{
    for (size_t i = 0; i < result->figure_count; i++)
        free(result->figures[i].name);
    free(result->figures);
    notes_free(&result->unavailable);
    if (result->form) {
        free(result->form->latencies.items);
        free(result->form->port_prefix);
        model_file_release(result->form->inferred.model);
    }
    free(result->form);
}

static void free_side(struct outcome *outcome)
{
    result_free(&outcome->result);
    free(outcome->origin.mapping);
    notes_free(&outcome->warnings);
    program_free(&outcome->program);
}

void outcome_free(struct outcome *outcome)
{
    for (int i = 0; outcome->sides && i < 2; i++)
        free_side(&outcome->sides[i]);
    free(outcome->sides);
    notes_free(&outcome->mismatches);
    free(outcome->parts);
    if (outcome->learnt) {
        free(outcome->learnt->name);
        buffer_free(&outcome->learnt->text);
    }
    free(outcome->learnt);
    for (size_t i = 0; i < outcome->check_count; i++)
        counter_check_free(&outcome->checks[i]);
    free(outcome->checks);
    free_side(outcome);
}
