#include "net/job.h"

#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "util/interruption.h"

/* Short, so that a cancel can follow on the same connection, and ssh need not log in again. */
#define WAIT "?wait=0.5"

static json_t *submit(struct client *client, const char *path, const json_t *request)
{
    AUTO_FREE char *key = client_new_key(), *target = xasprintf("%s" WAIT, path);
    return client_call(
        client, &(struct call){.method = "POST", .path = target, .document = request, .key = key});
}

static bool is_pending(const json_t *job)
{
    const char *state = json_text(job, "state", "");
    return strcmp(state, "queued") == 0 || strcmp(state, "running") == 0;
}

static const char *collection_of(bool is_batch)
{
    return is_batch ? "/v1/batches/" : "/v1/jobs/";
}

static void cancel(struct client *client, const char *id, bool is_batch)
{
    log_info("cancelling %s %s", is_batch ? "batch" : "job", id);
    AUTO_FREE char *path = client_path(collection_of(is_batch), id, "/cancel");
    AUTO_JSON json_t *job = client_call(client, &(struct call){.method = "POST", .path = path});
    if (!job)
        log_warning("the job may still run; stop it with: uop cancel %s", id);
}

/* Takes the job over. */
static json_t *await_or_cancel(struct client *client, json_t *job)
{
    AUTO_FREE char *id = xstrdup(json_text(job, "id", ""));
    bool is_batch = strcmp(json_text(job, "kind", ""), "batch") == 0;
    AUTO_FREE char *path = client_path(collection_of(is_batch), id, WAIT);
    while (is_pending(job) && !interruption_signal()) {
        json_decref(job);
        job = client_get(client, path);
        if (client->watch)
            client->watch(job);
    }
    if (interruption_signal() && *id && (!job || is_pending(job)))
        cancel(client, id, is_batch);
    return job;
}

json_t *client_run(struct client *client, const char *path, const json_t *request)
{
    client->status = 0;
    if (!client_connect(client) || !client_send_uploads(client))
        return NULL;
    interruption_defer_briefly();
    json_t *job = await_or_cancel(client, submit(client, path, request));
    interruption_stop_deferring();
    return job;
}

json_t *client_result(struct client *client, const char *path, const json_t *request,
                      enum exit_status *status)
{
    AUTO_JSON json_t *job = client_run(client, path, request);
    json_t *result = json_object_get(job, "result");
    if (job && !result)
        log_error("the %s failed: %s", json_text(job, "kind", "job"),
                  json_text(json_object_get(job, "error"), "detail", "it was cancelled"));
    *status = result ? EXIT_DONE : job ? EXIT_JOB_FAILED : EXIT_NO_DAEMON;
    return json_incref(result);
}

json_t *client_measure(struct client *client, const json_t *request)
{
    return client_run(client, "/v1/measurements", request);
}

json_t *client_compare(struct client *client, const json_t *request)
{
    return client_run(client, "/v1/comparisons", request);
}
