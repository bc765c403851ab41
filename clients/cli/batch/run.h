/* Runs spooled requests as a batch, shows its progress, and writes the jobs in input order. */
#pragma once

#include "batch/request_spool.h"
#include "net/client.h"

struct batch_output {
    const char *path; /* NULL for standard output */
    bool is_csv;
    bool must_resume; /* even a finished output */
    bool mix_cpus;    /* resume it on any kind of CPU */
    /* Optional. Sees each job that is written, with its `index`, `input` and `run`. */
    void (*visit)(const json_t *job, void *context);
    void *context;
};

/* EXIT_JOB_FAILED if any item failed or was cancelled. Call interruption_deliver afterwards. */
enum exit_status batch_run(struct client *client, struct request_spool *spool,
                           const struct batch_output *options);
/* The same without an output. */
enum exit_status batch_visit(struct client *client, struct request_spool *spool,
                             void (*visit)(const json_t *job, void *context), void *context);

/* Refuses to add to a file that was measured on another kind of CPU than the daemon's.
 * `cpu` is from host_cpu_name, and `verb` says what the user wanted to do. */
enum exit_status batch_check_cpu(struct client *client, const char *cpu, const char *path,
                                 const char *verb);
