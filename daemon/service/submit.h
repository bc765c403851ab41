/* Checks what a client sends against this host and its limits, and queues it. Each function gives
 * the new submission, or the one that the same key made before. */
#pragma once

#include "request/batch_parser.h"
#include "service/service.h"

struct sender {
    const struct user *user;
    const char *idempotency_key; /* or NULL */
};

bool submit_job(struct service *service, struct sender sender, enum submission_kind kind,
                json_t *document, struct submission *submission, struct error *error);

/* An item that would be refused by itself becomes a failed one. */
bool submit_batch(struct service *service, struct sender sender, FILE *file, enum batch_format form,
                  struct submission *submission, struct error *error);

/* Reads a request of this kind, and checks it. Free the request either way. */
bool submit_read_request(const struct service *service, enum submission_kind kind, json_t *document,
                         struct request *request, struct error *error);
/* The same again for an item whose turn has come, since the daemon may have restarted with other
 * settings. The request starts as {0}. */
bool submit_read_attempt(const struct service *service, const struct attempt *attempt,
                         struct request *request, struct error *error);

/* Finds the CPU that a request's prediction is for. */
bool submit_resolve_cpu(const struct service *service, const struct catalog *catalog,
                        const struct request *request, struct scenario *scenario,
                        struct error *error);
