/* Holds a model against the hardware, block by block. */
#pragma once

#include "batch/request_spool.h"
#include "net/client.h"

/* Measures and predicts the blocks, and cuts down the `worst_count` worst. The report, which
 * docs/new-cpu.md describes, is the caller's; or else NULL after saying why, with the status to
 * exit with. Call interruption_deliver afterwards. */
json_t *model_check(struct client *client, struct request_spool *spool, size_t worst_count,
                    enum exit_status *status);
void print_model_check(const json_t *report);
