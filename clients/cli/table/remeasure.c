#include "table/remeasure.h"

#include <string.h>

#include "base/memory.h"
#include "batch/result_reader.h"
#include "batch/result_writer.h"
#include "table/rows.h"

static bool is_noisy(const json_t *row)
{
    return has_text(row, "state", "done") && has_text(row, "quality", "noisy");
}

/* A figure that was asked for is there, or has a reason not to be. */
static bool was_asked_for(const json_t *table, const char *figure)
{
    size_t i;
    json_t *row;
    json_array_foreach (table, i, row) {
        if (json_is_object(json_object_get(row, figure)) ||
            json_object_get(json_object_get(row, "unavailable"), figure))
            return true;
    }
    return false;
}

static json_t *modes_of(const json_t *table)
{
    return json_pack("[s* s* s*]", was_asked_for(table, "latency") ? "latency" : NULL,
                     was_asked_for(table, "inverse_throughput") ? "inverse_throughput" : NULL,
                     was_asked_for(table, "uops") || was_asked_for(table, "ports") ? "uops" : NULL);
}

static bool is_same_cpu(const json_t *a, const json_t *b)
{
    char first[CPU_NAME_SIZE], second[CPU_NAME_SIZE];
    name_cpu(a, first);
    name_cpu(b, second);
    return strcmp(first, second) == 0;
}

static enum exit_status check_cpu(struct client *client, const json_t *measured_on)
{
    AUTO_JSON json_t *host = client_get(client, "/v1/host");
    if (!host)
        return EXIT_NO_DAEMON;
    const json_t *cores = json_object_get(host, "core_details");
    for (size_t i = 0; i < json_array_size(cores); i++)
        if (is_same_cpu(json_array_get(cores, i), measured_on))
            return EXIT_DONE;
    char earlier[CPU_NAME_SIZE], own[CPU_NAME_SIZE];
    name_cpu(measured_on, earlier);
    name_cpu(json_array_get(cores, 0), own);
    return usage_error("%s was measured on %s, and this is %s; remeasure it there, or add "
                       "--mix-cpus",
                       client->arguments->from, *earlier ? earlier : "a CPU that it does not name",
                       own);
}

enum exit_status remeasure_plan(struct table_run *table_run, json_t *table)
{
    AUTO_JSON json_t *forms = json_array();
    const json_t *measured_on = NULL;
    size_t i;
    json_t *row;
    json_array_foreach (table, i, row) {
        if (!is_noisy(row))
            continue;
        measured_on = host_of(row);
        json_array_append_new(forms, json_pack("{ss ss ss}", "name", json_text(row, "form", ""),
                                               "mnemonic", json_text(row, "mnemonic", ""),
                                               "extension", json_text(row, "extension", "")));
    }
    table_run->earlier = table;
    table_run->modes = modes_of(table);
    enum exit_status status = table_run_plan_forms(table_run, forms);
    return status == EXIT_DONE && table_run->jobs_left && !table_run->client->arguments->mix_cpus
               ? check_cpu(table_run->client, measured_on)
               : status;
}

/* It keeps the old row's place in its batch, so that shards still merge. */
static json_t *row_in_place_of(json_t *fresh, const json_t *old)
{
    static const char *const place[] = {"index", "run"};
    json_t *row = json_copy(fresh);
    for (size_t i = 0; i < COUNT_OF(place); i++) {
        json_object_del(row, place[i]);
        json_object_set(row, place[i], json_object_get(old, place[i]));
    }
    return row;
}

json_t *remeasure_merge(const struct table_run *table_run)
{
    json_t *merged = json_array(), *old;
    size_t mended = 0, i;
    json_array_foreach (table_run->earlier, i, old) {
        json_t *fresh = table_run_finished_row(table_run, json_text(old, "form", ""));
        /* On a hybrid part, a job may have run on the other type of core. */
        bool is_better =
            has_text(fresh, "state", "done") && !is_doubtful(fresh) &&
            (table_run->client->arguments->mix_cpus || is_same_cpu(host_of(fresh), host_of(old)));
        json_array_append_new(merged, is_better ? row_in_place_of(fresh, old) : json_incref(old));
        mended += is_better;
    }
    log_info("noisy rows that are trusted now: %zu of %zu", mended,
             json_object_size(table_run->rows));
    return merged;
}
