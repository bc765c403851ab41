/* Runs a list of requests as a batch, and gives each job back in input order: a line of the output.
 * It shows progress, and obeys -o, --format, --resume, --shard and --mix-cpus.
 *
 *     struct spool spool;
 *     request_spool_start(&spool, client->arguments);
 *     request_spool_add(&spool, request, note);  // for each
 *     batch_run(client, &spool, &(struct batch_style){.columns = &my_columns});
 *     request_spool_free(&spool);
 */
#pragma once

#include "batch/request_spool.h"
#include "batch/result_writer.h"
#include "net/client.h"

struct batch_style {
    const struct columns *columns;
    /* Optional. Sees each new job, with its `index`, `input` and `run`, before it is written, and
     * may add to it. Jobs that an earlier, interrupted run wrote do not come again. */
    void (*visit)(json_t *job, void *context);
    void *context;
    bool is_silent; /* without -o, write nothing: `visit` prints */
};

/* EXIT_JOB_FAILED if any item failed or was cancelled. Call interruption_deliver afterwards. */
enum exit_status batch_run(struct client *client, struct request_spool *spool,
                           const struct batch_style *style);
