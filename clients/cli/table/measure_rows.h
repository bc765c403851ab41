/* Measures a table's rows, as a batch with a job for each form and mode. */
#pragma once

#include "batch/request_spool.h"
#include "net/client.h"

/* Start with {client}, and `jobs_path` if the batch is to be resumable. */
struct table_run {
    struct client *client;
    const char *jobs_path; /* the batch's own output */
    const char *only_mode; /* in place of those that the options ask for, or NULL */
    const json_t *earlier; /* the table whose noisy rows these are, or NULL */
    json_t *modes;
    json_t *rows; /* this shard's, by form */
    struct run run;
    size_t jobs_left;
};

/* Makes the rows of the matching forms, with nothing measured yet. */
enum exit_status table_run_plan(struct table_run *table_run, char **patterns);
/* The same for a list of forms, once `modes` is set. */
enum exit_status table_run_plan_forms(struct table_run *table_run, const json_t *forms);
/* EXIT_JOB_FAILED if any job failed or is left. Call interruption_deliver afterwards. */
enum exit_status table_run_run(struct table_run *table_run);

/* NULL unless the form has a row, and no job is left for it. */
json_t *table_run_finished_row(const struct table_run *table_run, const char *form);
/* A new list of the rows for which no job is left. */
json_t *table_run_finished_rows(const struct table_run *table_run);
void table_run_free(struct table_run *table_run);
