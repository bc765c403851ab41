#include "jobs/station.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "jobs/alignments.h"
#include "jobs/copy_counts.h"
#include "jobs/execution_counts.h"
#include "jobs/study.h"

bool task_prepare(const struct task *task)
{
    struct outcome *outcome = task->outcome;
    const struct station *station = task->station;
    *outcome = (struct outcome){.origin.core = station->core,
                                .origin.identity = station->worker.identity,
                                .failure.offset = -1};
    if (task->mapping) {
        outcome->origin.mapping = xstrdup(task->mapping->name);
        memcpy(outcome->origin.mapping_hash, task->mapping->hash, sizeof task->mapping->hash);
    }
    if (*task->request->form.name)
        return true;
    return subject_prepare(&outcome->subject, task->request, station->lab->assembler,
                           &outcome->warnings, &outcome->failure.error) &&
           (!outcome->subject.native || execution_counts_of_native(task));
}

/* With `min`, the lower of the two ways to repeat, each in half the time. */
bool task_take_reading(const struct task *task, unsigned patience_ms, struct reading *reading)
{
    const struct request *request = task->request;
    struct failure *failure = &task->outcome->failure;
    struct trial_order order = {&task->outcome->subject, request, task->mapping,
                                request->repetition == REPETITION_DUPLICATE,
                                .patience_ms = patience_ms};
    if (order.subject->native)
        return alignments_measure(task->station, &order, reading, failure);
    __typeof__(&trial_measure) take = *request->form.name ? study_measure : copy_counts_measure;
    if (request->repetition != REPETITION_MIN)
        return take(task->station, &order, reading, failure);
    order.patience_ms = ((patience_ms ? patience_ms : request->budget_ms) + 1) / 2;
    AUTO_READING struct reading straight = {0};
    if (!take(task->station, &order, reading, failure))
        return false;
    order.straight = true;
    if (!take(task->station, &order, &straight, failure)) {
        reading_exchange(reading, &straight);
        return false;
    }
    if (straight.result.cycles.value < reading->result.cycles.value)
        reading_exchange(reading, &straight);
    /* The other may be the lower after all, if it is unsure and its interval reaches that far. */
    if (straight.result.doubt != DOUBT_NONE && reading->result.doubt == DOUBT_NONE &&
        straight.result.cycles.low < reading->result.cycles.low) {
        reading->result.doubt = straight.result.doubt;
        reading->result.cycles.low = straight.result.cycles.low;
        notes_add(&reading->warnings, "core_disturbed",
                  "the other repetition was noisy, and may be the lower");
    }
    return true;
}

void task_finish(const struct task *task, struct reading *reading, bool succeeded)
{
    struct outcome *outcome = task->outcome;
    outcome->succeeded = succeeded;
    outcome->result = reading->result;
    reading->result = (struct result){0};
    if (succeeded && !reading->subject && !outcome->subject.native)
        execution_counts_of_snippet(task, &outcome->result);
    if (reading->subject) {
        outcome->subject = *reading->subject;
        free(TAKE(reading->subject));
    }
    notes_add_all(&outcome->warnings, &reading->warnings);
    subject_place_error(&outcome->subject, &outcome->failure.error);
    subject_drop_module(&outcome->subject);
}

void station_measure(struct station *station, const struct request *request,
                     struct outcome *outcome)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(station->lab->library);
    struct task task = {station, catalog_match(catalog, &station->worker.identity), request,
                        outcome};
    AUTO_READING struct reading reading = {0};
    task_finish(&task, &reading,
                task_prepare(&task) && task_take_reading(&task, request->patience_ms, &reading));
}
