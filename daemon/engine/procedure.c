#include "engine/procedure.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

enum {
    TURN_MS = 25
};

struct procedure {
    struct catalog *catalog; /* a reload must not change what the code asks for */
    struct outcome *outcomes;
    size_t count;
};

struct procedure_turn procedure_start_turn(struct procedure **procedure, struct measurer *measurer,
                                           const struct request *request, struct outcome *outcome)
{
    if (!*procedure) {
        *procedure = xcalloc(1, sizeof **procedure);
        (*procedure)->catalog = library_catalog(measurer->shared->library);
    }
    struct task task = {measurer, catalog_match((*procedure)->catalog, &measurer->worker.identity),
                        request, outcome};
    task_start(&task);
    return (struct procedure_turn){task, .procedure = *procedure};
}

const struct outcome *procedure_measure(struct procedure_turn *turn, struct request request)
{
    struct procedure *procedure = turn->procedure;
    if (turn->next < procedure->count)
        return &procedure->outcomes[turn->next++];
    turn->end_ns = turn->end_ns ? turn->end_ns : clock_now_ns() + TURN_MS * NS_PER_MS;
    if ((turn->is_over = clock_now_ns() > turn->end_ns))
        return NULL;
    struct task task = turn->task;
    request.budget_ms = request.budget_ms ? request.budget_ms : task.request->budget_ms;
    task.request = &request;
    task.outcome = APPEND(procedure->outcomes, procedure->count);
    turn->next++;
    task_measure(&task);
    program_free(&task.outcome->program);
    task.outcome->program = (struct program){0};
    if (!outcome_was_cut_short(task.outcome))
        return task.outcome;
    turn->task.outcome->failure.error = task.outcome->failure.error;
    return NULL;
}

void procedure_free(struct procedure *procedure)
{
    if (!procedure)
        return;
    for (size_t i = 0; i < procedure->count; i++)
        outcome_free(&procedure->outcomes[i]);
    free(procedure->outcomes);
    catalog_release(procedure->catalog);
    free(procedure);
}
