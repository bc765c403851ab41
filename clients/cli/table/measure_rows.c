#include "table/measure_rows.h"

#include <string.h>

#include "batch/result_reader.h"
#include "batch/resume_file.h"
#include "batch/run.h"
#include "net/private_daemon.h"
#include "table/forms.h"
#include "table/rows.h"
#include "util/lines.h"
#include "util/tempfile.h"

#define AUTO_REQUEST_SPOOL __attribute__((cleanup(request_spool_free)))

/* A row has this member, a count, only until its last job has been added. */
static const char JOBS_LEFT[] = "jobs_left";

static enum exit_status choose_modes(struct table_run *table_run)
{
    const struct arguments *arguments = table_run->client->arguments;
    const char *mode = json_text(arguments->fields, "mode", NULL);
    if (table_run->only_mode) {
        table_run->modes = json_pack("[s]", table_run->only_mode);
        return EXIT_DONE;
    }
    if (mode && strcmp(mode, "latency") != 0 && strcmp(mode, "inverse_throughput") != 0)
        return usage_error("a table's --mode is latency or inverse_throughput, not \"%s\"; --ports "
                           "adds uops and ports",
                           mode);
    table_run->modes =
        json_pack("[s s* s*]", mode ? mode : "latency", mode ? NULL : "inverse_throughput",
                  arguments->ports ? "uops" : NULL);
    return EXIT_DONE;
}

/* The forms must be listed before the batch starts, and so before it could ask for the private
 * daemon that it was begun with. */
static void prefer_earlier_daemon(const char *jobs_path)
{
    __attribute__((cleanup(resume_file_free))) struct resume_file resume = {0};
    if (jobs_path && resume_file_exists(jobs_path) && resume_file_load(&resume, jobs_path))
        local_prefer_folder(json_text(resume.head, "local", NULL));
}

/* Forms are dealt to shards, and not jobs, so that a shard's rows are whole. */
static void deal_rows(struct table_run *table_run, struct request_spool *dealer,
                      const json_t *forms)
{
    json_object_set(dealer->defaults, "modes", table_run->modes);
    for (size_t i = 0; i < json_array_size(forms); i++)
        request_spool_add(dealer, json_array_get(forms, i), NULL);
    request_spool_seal(dealer);
    table_run->run = dealer->run;
    table_run->rows = json_object();
    for (size_t position = 0; position < run_size(&table_run->run); position++) {
        size_t index = run_index(&table_run->run, position);
        json_t *row = row_new(json_array_get(forms, index));
        size_t jobs = has_text(row, "state", "skipped") ? 0 : json_array_size(table_run->modes);
        json_object_set_new(row, "index", json_integer((json_int_t)index));
        json_object_set_new(row, "run", run_view(&table_run->run));
        if (jobs)
            json_object_set_new(row, JOBS_LEFT, json_integer((json_int_t)jobs));
        json_object_set_new(table_run->rows, json_text(row, "form", ""), row);
        table_run->jobs_left += jobs;
    }
}

enum exit_status table_run_plan(struct table_run *table_run, char **patterns)
{
    AUTO_REQUEST_SPOOL struct request_spool dealer;
    AUTO_JSON json_t *forms = NULL;
    enum exit_status status = request_spool_start(&dealer, table_run->client->arguments);
    if (status == EXIT_DONE)
        status = choose_modes(table_run);
    prefer_earlier_daemon(table_run->jobs_path);
    if (status == EXIT_DONE)
        status = forms_select(table_run->client, patterns, &forms);
    if (status == EXIT_DONE)
        deal_rows(table_run, &dealer, forms);
    return status;
}

enum exit_status table_run_plan_forms(struct table_run *table_run, const json_t *forms)
{
    AUTO_REQUEST_SPOOL struct request_spool dealer;
    enum exit_status status = request_spool_start(&dealer, table_run->client->arguments);
    prefer_earlier_daemon(table_run->jobs_path);
    if (status == EXIT_DONE)
        deal_rows(table_run, &dealer, forms);
    return status;
}

static void take_job(json_t *job, void *context)
{
    struct table_run *table_run = context;
    const json_t *asked = json_object_get(job, "input");
    json_t *row = json_object_get(table_run->rows, json_text(asked, "instruction", ""));
    json_t *left = json_object_get(row, JOBS_LEFT);
    if (!left || ending_of(job) == ENDING_CANCELLED)
        return;
    row_add_job(row, json_text(asked, "mode", ""), job);
    table_run->jobs_left--;
    json_integer_set(left, json_integer_value(left) - 1);
    if (!json_integer_value(left))
        json_object_del(row, JOBS_LEFT);
}

static void take_saved_jobs(struct table_run *table_run)
{
    AUTO_FILE FILE *file = fopen(table_run->jobs_path, "re");
    struct lines lines = {.file = file};
    for (const char *line; file && (line = lines_next(&lines));) {
        AUTO_JSON json_t *job = json_loads(line, 0, NULL);
        take_job(job, table_run);
    }
    buffer_free(&lines.text);
}

static bool add_jobs(const struct table_run *table_run, struct request_spool *spool)
{
    const char *form;
    json_t *row;
    json_object_foreach (table_run->rows, form, row) {
        for (size_t i = 0; json_object_get(row, JOBS_LEFT) && i < json_array_size(table_run->modes);
             i++) {
            AUTO_JSON json_t *request = json_pack("{ss sO}", "instruction", form, "mode",
                                                  json_array_get(table_run->modes, i));
            if (!request_spool_add(spool, request, request))
                return false;
        }
    }
    return true;
}

enum exit_status table_run_run(struct table_run *table_run)
{
    if (!table_run->jobs_left)
        return EXIT_DONE;
    /* The user's output and shard are the table's. The batch has its own, and all of its jobs. */
    const struct arguments *given = table_run->client->arguments;
    struct arguments own = *given;
    own.output = table_run->jobs_path;
    own.format = "jsonl";
    own.shard = NULL;
    own.resume = table_run->jobs_path;
    AUTO_REQUEST_SPOOL struct request_spool spool;
    request_spool_start(&spool, &own);
    if (!add_jobs(table_run, &spool))
        return EXIT_USAGE;
    struct batch_style style = {&batch_columns, table_run->jobs_path ? NULL : take_job, table_run,
                                .is_silent = true};
    table_run->client->arguments = &own;
    enum exit_status status = batch_run(table_run->client, &spool, &style);
    table_run->client->arguments = given;
    if (table_run->jobs_path && (status == EXIT_DONE || status == EXIT_JOB_FAILED))
        take_saved_jobs(table_run);
    return status == EXIT_DONE && table_run->jobs_left ? EXIT_JOB_FAILED : status;
}

json_t *table_run_finished_row(const struct table_run *table_run, const char *form)
{
    json_t *row = json_object_get(table_run->rows, form);
    return json_object_get(row, JOBS_LEFT) ? NULL : row;
}

json_t *table_run_finished_rows(const struct table_run *table_run)
{
    json_t *finished = json_array(), *row;
    const char *form;
    json_object_foreach (table_run->rows, form, row) {
        if (!json_object_get(row, JOBS_LEFT))
            json_array_append(finished, row);
    }
    return finished;
}

void table_run_free(struct table_run *table_run)
{
    json_decref(table_run->modes);
    json_decref(table_run->rows);
}
