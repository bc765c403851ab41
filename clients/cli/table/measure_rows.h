/* Measures a table's rows, as a batch with a job for each form and mode. */
#pragma once

#include "net/client.h"
#include "options/output_options.h"
#include "options/request_options.h"
#include "results/row.h"

#define AUTO_TABLE_RUN __attribute__((cleanup(table_run_free)))

/* Start with the first four, and `jobs_path` if the batch is to be resumable. */
struct table_run {
    struct client *client;
    json_t *fields; /* of every request */
    const struct form_options *forms;
    const struct batch_options *batch;
    const char *jobs_path; /* the batch's own output */
    unsigned modes;        /* a bit for each; 0 for those that the options ask for */
    struct shard shard;
    struct rows rows; /* the shard's */
    unsigned *jobs_left_by_row;
    size_t jobs_left;
};

/* Makes the rows of the matching forms, with nothing measured yet. */
enum exit_status table_run_plan(struct table_run *run, char **patterns);
/* The same for a saved table's noisy rows, in the modes that the table has. */
enum exit_status table_run_plan_noisy(struct table_run *run, const struct rows *table,
                                      const char *path);

/* Leaves only the finished rows. EXIT_JOB_FAILED if any job failed or is left. Call
 * interruption_deliver afterwards. */
enum exit_status table_run_measure(struct table_run *run);

/* Moves each row that is trusted now into the table, in place of its noisy one. */
void table_run_replace_noisy(struct table_run *run, struct rows *table);
void table_run_free(struct table_run *run);
