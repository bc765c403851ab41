#include "service/measure_thread.h"

#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "engine/calibration.h"
#include "engine/procedure.h"
#include "metrics/metrics.h"
#include "service/submit.h"
#include "views/outcome_view.h"

/* Gives the outcome's view, or NULL if the job has only had a turn. */
static json_t *measure(struct measure_thread *thread, struct attempt *attempt,
                       struct request *request, struct outcome *outcome)
{
    struct error error;
    if (!submit_read_attempt(thread->service, attempt, request, &error))
        return error_view(&error);
    if (attempt->submission.kind == SUBMISSION_BATCH)
        request->patience_ms = retry_patience_ms(&attempt->item.retry, request->budget_ms);
    if (!measurer_serve(&thread->measurer, request, &attempt->procedure, outcome))
        return NULL;
    if (request->patience_ms && outcome->succeeded)
        thread->quiet = outcome->result.doubt != DOUBT_DISTURBED;
    return outcome_view(outcome, request, &thread->measurer.shared->machine);
}

void count_ended_item(const struct attempt *attempt, const json_t *view, bool succeeded)
{
    double run = (double)(clock_now_ns() - attempt->start_ns) / NS_PER_SECOND;
    double age = (double)(clock_calendar_ms() - attempt->submission.created_ms) / 1000;
    metrics_count_job(submission_kind_names[attempt->submission.kind],
                      submission_state_names[succeeded ? SUBMISSION_DONE : SUBMISSION_FAILED],
                      json_text(view, "quality", NULL), MAX(age - run, 0), run);
}

/* Returns false if the daemon stopped during the attempt. The next daemon then makes it again. */
static bool make_attempt(struct measure_thread *thread, struct attempt *attempt)
{
    struct service *service = thread->service;
    __attribute__((cleanup(request_free))) struct request request = {0};
    __attribute__((cleanup(outcome_free))) struct outcome outcome = {0};
    AUTO_JSON json_t *view = measure(thread, attempt, &request, &outcome);
    if (!view) {
        queue_pause(service->queue, thread->slot, attempt);
        return true;
    }
    if (!outcome.succeeded && strcmp(json_text(view, "code", ""), "shutting_down") == 0)
        return false;
    outcome.awaits_prediction = request.predict;
    AUTO_FREE char *body = json_dumps(view, JSON_COMPACT | JSON_DIGITS);
    if (queue_record(service->queue, thread->slot, attempt, request.budget_ms, &outcome, body))
        count_ended_item(attempt, view, outcome.succeeded);
    retention_note_growth(service->retention, strlen(body) + strlen(attempt->item.request));
    return true;
}

void *measure_thread_serve(void *context)
{
    struct measure_thread *thread = context;
    struct attempt attempt;
    for (bool going = true;
         going && queue_take(thread->service->queue, thread->slot, thread->quiet, &attempt);) {
        going = make_attempt(thread, &attempt);
        job_store_free_item(&attempt.item);
        procedure_free(attempt.procedure);
        assembler_prepare(thread->measurer.shared->assembler);
        if (going)
            calibration_watch(&thread->measurer);
    }
    return NULL;
}
