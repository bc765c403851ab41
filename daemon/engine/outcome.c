#include "engine/outcome.h"

#include <stdlib.h>

void result_free(struct result *result)
{
    for (size_t i = 0; i < result->figure_count; i++)
        free(result->figures[i].name);
    free(result->figures);
    notes_free(&result->unavailable);
    if (result->form) {
        free(result->form->latencies.items);
        free(result->form->port_prefix);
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
    free(outcome->parts);
    for (size_t i = 0; i < outcome->check_count; i++) {
        free(outcome->checks[i].counter);
        free(outcome->checks[i].snippet);
        free(outcome->checks[i].detail);
    }
    free(outcome->checks);
    free_side(outcome);
}
