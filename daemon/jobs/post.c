#include "jobs/post.h"

#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "jobs/comparison.h"
#include "jobs/intake.h"
#include "jobs/outcome_view.h"
#include "metrics/metrics.h"

/* Gives the outcome's view. */
static json_t *measure(struct post *post, const struct attempt *attempt, struct request *request,
                       struct outcome *outcome)
{
    struct error error;
    if (!intake_read_attempt(post->service, attempt, request, &error))
        return error_view(&error);
    if (attempt->order.kind == ORDER_BATCH)
        request->patience_ms = retry_patience_ms(&attempt->item.retry, request->budget_ms);
    (request->sides ? comparison_measure : station_measure)(&post->station, request, outcome);
    if (request->patience_ms && outcome->succeeded)
        post->quiet = outcome->result.doubt != DOUBT_DISTURBED;
    return outcome_view(outcome, request, &post->station.lab->machine);
}

void post_count_end(const struct attempt *attempt, const json_t *view, bool succeeded)
{
    double run = (double)(clock_now_ns() - attempt->start_ns) / NS_PER_SECOND;
    double age = (double)(clock_calendar_ms() - attempt->order.created_ms) / 1000;
    metrics_count_job(order_kind_names[attempt->order.kind],
                      order_state_names[succeeded ? ORDER_DONE : ORDER_FAILED],
                      json_text(view, "quality", NULL), MAX(age - run, 0), run);
}

/* Returns false if the daemon stopped during the attempt. The next daemon then makes it again. */
static bool make_attempt(struct post *post, const struct attempt *attempt)
{
    struct service *service = post->service;
    __attribute__((cleanup(request_free))) struct request request = {0};
    __attribute__((cleanup(outcome_free))) struct outcome outcome = {0};
    AUTO_JSON json_t *view = measure(post, attempt, &request, &outcome);
    if (!outcome.succeeded && strcmp(json_text(view, "code", ""), "shutting_down") == 0)
        return false;
    outcome.awaits_prediction = request.predict;
    AUTO_FREE char *body = json_dumps(view, JSON_COMPACT | JSON_DIGITS);
    if (queue_record(service->queue, post->seat, attempt, request.budget_ms, &outcome, body))
        post_count_end(attempt, view, outcome.succeeded);
    janitor_note_growth(service->janitor, strlen(body) + strlen(attempt->item.request));
    return true;
}

void *post_serve(void *context)
{
    struct post *post = context;
    struct attempt attempt;
    for (bool going = true;
         going && queue_take(post->service->queue, post->seat, post->quiet, &attempt);) {
        going = make_attempt(post, &attempt);
        ledger_free_item(&attempt.item);
        assembler_prepare(post->station.lab->assembler);
    }
    return NULL;
}
