#include "service/measure_thread.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/sha256.h"
#include "base/thread.h"
#include "engine/calibration.h"
#include "metrics/metrics.h"
#include "service/submit.h"
#include "views/outcome_view.h"

struct measure_thread {
    struct measure_threads *group;
    struct measurer measurer;
    struct slot slot;
    pthread_t thread;
};

struct slot_limits measure_threads_limits(bool shares_core)
{
    /* On a shared core, preparing one item would disturb the measurement of another. */
    return (struct slot_limits){MAX_LINKS, .reserved = MAX_LINKS / 2, .jobs_per_user = 4,
                                .items_per_user = 8, .items_per_batch = shares_core ? 1 : 4};
}

/* Gives the outcome's view. */
static json_t *measure(struct measure_thread *thread, const struct attempt *attempt,
                       struct request *request, struct outcome *outcome)
{
    struct measurer *measurer = &thread->measurer;
    struct error error;
    if (!submit_read_attempt(thread->group->service, attempt, request, &error))
        return error_view(&error);
    measurer->user = sha256_prefix_of_text(attempt->submission.user);
    measurer->is_item = attempt->submission.kind == SUBMISSION_BATCH;
    measurer->stretch = 0;
    measurer->progress = &thread->slot.progress;
    if (measurer->is_item) {
        request->patience_ms = retry_patience_ms(&attempt->item.retry, request->budget_ms);
        measurer->stretch = retry_stretch(&attempt->item.retry, request->budget_ms);
    }
    int64_t before_ns = measurer->link.core_ns;
    measurer_serve(measurer, request, outcome);
    progress_set(measurer->progress, NULL, 0, 0);
    outcome->core_ms = (measurer->link.core_ns - before_ns) / NS_PER_MS;
    return outcome_view(outcome, request, &measurer->shared->machine);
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
static bool make_attempt(struct measure_thread *thread, const struct attempt *attempt)
{
    struct service *service = thread->group->service;
    __attribute__((cleanup(request_free))) struct request request = {0};
    AUTO_OUTCOME struct outcome outcome = {0};
    AUTO_JSON json_t *view = measure(thread, attempt, &request, &outcome);
    if (!outcome.succeeded && strcmp(json_text(view, "code", ""), "shutting_down") == 0)
        return false;
    outcome.awaits_prediction = request.predict;
    AUTO_FREE char *body = json_dumps(view, JSON_COMPACT | JSON_DIGITS);
    if (queue_record(service->queue, &thread->slot, attempt, request.budget_ms, &outcome, body))
        count_ended_item(attempt, view, outcome.succeeded);
    retention_note_growth(service->retention, strlen(body) + strlen(attempt->item.request));
    return true;
}

static bool add_thread(struct measure_threads *group, struct error *error);

/* One thread always waits for the next item, while there may be more. */
static void count_idle(struct measure_threads *group, int change)
{
    HOLD(&group->lock);
    struct error error;
    group->idle_count += change;
    if (!group->idle_count && group->count < MAX_LINKS && !add_thread(group, &error))
        log_warning("%s", error.detail);
}

static void *serve(void *context)
{
    struct measure_thread *thread = context;
    struct measure_threads *group = thread->group;
    struct attempt attempt;
    for (bool going = true; going && queue_take(group->service->queue, &thread->slot, &attempt);) {
        count_idle(group, -1);
        going = make_attempt(thread, &attempt);
        job_store_free_item(&attempt.item);
        assembler_prepare(thread->measurer.shared->assembler);
        if (going)
            calibration_watch(&thread->measurer);
        count_idle(group, 1);
    }
    return NULL;
}

/* With the lock held. */
static bool add_thread(struct measure_threads *group, struct error *error)
{
    AUTO_CLOSE int interrupt = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    AUTO_FREE struct measure_thread *thread = xcalloc(1, sizeof *thread);
    *thread = (struct measure_thread){
        group,
        {&group->service->shared, group->core,
         .link = {&group->core->control, -1, .interrupt = interrupt}},
        .slot = {group->pool, interrupt, .current_item = &group->item_cells[group->count]}};
    int failure = interrupt < 0 ? errno : pthread_create(&thread->thread, NULL, serve, thread);
    if (failure)
        return error_set(error, "internal_error", "cannot start a measure thread: %s",
                         strerror(failure));
    fd_take(&interrupt);
    group->threads[group->count++] = TAKE(thread);
    group->idle_count++;
    return true;
}

bool measure_threads_start(struct measure_threads *threads, struct error *error)
{
    HOLD(&threads->lock);
    return add_thread(threads, error);
}

static size_t count_threads(struct measure_threads *threads)
{
    HOLD(&threads->lock);
    return threads->count;
}

void measure_threads_join(struct measure_threads *threads)
{
    /* One that is still running may start another. */
    for (size_t i = 0; i < count_threads(threads); i++)
        pthread_join(threads->threads[i]->thread, NULL);
}

void measure_threads_free(struct measure_threads *threads)
{
    for (size_t i = 0; i < threads->count; i++) {
        struct measure_thread *thread = threads->threads[i];
        fd_close(&thread->measurer.link.socket);
        fd_close(&thread->slot.interrupt);
        counter_proofs_free(&thread->measurer.proofs);
        cost_memory_free(&thread->measurer.costs);
        free(thread);
    }
}
