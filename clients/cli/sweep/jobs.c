#include "sweep/jobs.h"

#include <string.h>

#include "net/job.h"
#include "options/field_flags.h"
#include "options/parameter_option.h"
#include "render/choices.h"
#include "results/reader.h"
#include "sweep/points.h"
#include "util/tempfile.h"

enum {
    MAX_KEPT_TEXT = 64 << 10
};

/* Every job repeats the code, which may be a whole library. */
static void drop_long_texts(json_t *request)
{
    const char *name;
    json_t *value;
    void *next;
    json_object_foreach_safe(request, next, name, value)
    {
        drop_long_texts(value);
        if (json_string_length(value) > MAX_KEPT_TEXT)
            json_object_del(request, name);
    }
}

json_t *sweep_fetch(struct client *client, const char *id, size_t limit)
{
    AUTO_FREE char *query = xasprintf("/results?limit=%zu", limit);
    AUTO_FREE char *path = client_path("/v1/batches/", id, query);
    AUTO_FREE char *text = client_get_text(client, path);
    AUTO_JSON json_t *jobs = text ? json_array() : NULL;
    for (char *rest = text; rest && *rest;) {
        json_t *job = json_loads(strsep(&rest, "\n"), 0, NULL);
        if (json_array_append_new(jobs, job) < 0) {
            log_error("the daemon's results do not match the batch");
            return NULL;
        }
        drop_long_texts(json_object_get(job, "request"));
    }
    if (!client->prints_json)
        flags_in_reply(jobs);
    return TAKE(jobs);
}

static json_t *run_batch(struct client *client, json_t *order)
{
    for (;;) {
        AUTO_JSON json_t *batch = client_run(client, "/v1/batches", order);
        AUTO_JSON json_t *jobs =
            batch ? sweep_fetch(client, json_text(batch, "id", ""), MAX_SWEEP_POINTS) : NULL;
        if (!choose_main_loop(json_object_get(order, "defaults"), json_array_get(jobs, 0)))
            return TAKE(jobs);
        log_info("there are several loops, and the likely main one is taken; --loop takes another");
    }
}

/* As in a batch, the swept parameters come first, and the last of them changes fastest. */
static void set_point(json_t *request, json_t *sweep, size_t index)
{
    json_t *parameters = json_object(), *values;
    size_t period = sweep_size(sweep);
    const char *name;
    json_object_foreach (sweep, name, values) {
        period /= json_array_size(values);
        json_object_set(parameters, name,
                        json_array_get(values, index / period % json_array_size(values)));
    }
    json_object_update_missing(parameters, json_object_get(request, "parameters"));
    json_object_set_new(request, "parameters", parameters);
}

/* Each point is a whole comparison: its sides take turns on one core, and their results are
 * checked. */
static json_t *run_comparisons(struct client *client, json_t *request, json_t *sweep)
{
    AUTO_JSON json_t *jobs = json_array();
    while (json_array_size(jobs) < sweep_size(sweep)) {
        set_point(json_object_get(request, "a"), sweep, json_array_size(jobs));
        set_point(json_object_get(request, "b"), sweep, json_array_size(jobs));
        AUTO_JSON json_t *job = client_compare(client, request);
        if (!job)
            return NULL;
        drop_long_texts(json_object_get(job, "request"));
        if (choose_main_loop(request, job))
            log_info(
                "there are several loops, and the likely main one is taken; --loop takes another");
        else
            json_array_append(jobs, job);
    }
    return TAKE(jobs);
}

json_t *sweep_run(struct client *client, const json_t *order)
{
    AUTO_JSON json_t *own = json_deep_copy(order);
    json_t *request = json_object_get(own, "defaults");
    return json_object_get(request, "a")
               ? run_comparisons(client, request, json_object_get(own, "sweep"))
               : run_batch(client, own);
}

json_t *sweep_read(const char *path)
{
    static const char mismatch[] = "this is not a sweep that was saved as JSON Lines or a page";
    AUTO_FILE FILE *file = reader_open_file(path);
    if (!file)
        return NULL;
    AUTO_READER struct reader reader = {.lines.file = file};
    AUTO_JSON json_t *jobs = json_array();
    while (reader_next(&reader) && !reader.header)
        json_array_append_new(jobs, json_loads(reader.text.data, 0, NULL));
    if (reader_status(&reader, path, mismatch) != EXIT_DONE)
        return NULL;
    if (sweep_is_made_of(jobs))
        return TAKE(jobs);
    log_error("%s: %s", path, mismatch);
    return NULL;
}
