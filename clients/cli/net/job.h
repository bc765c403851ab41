/* Runs one job: submits it, waits for its end, and at Ctrl-C cancels it and ends the process. A
 * function that returns NULL has said why; any other result is the caller's. */
#pragma once

#include "net/client.h"

/* Each returns the job, or the batch, once it has ended. `request` may be NULL. */
json_t *client_run(struct client *client, const char *path, const json_t *request);
json_t *client_measure(struct client *client, const json_t *request);
json_t *client_compare(struct client *client, const json_t *request);

/* The same for a job whose failure ends the command. It gives the job's result, or else NULL and
 * the status to exit with. */
json_t *client_result(struct client *client, const char *path, const json_t *request,
                      enum exit_status *status);
