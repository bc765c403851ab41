/* Times the parts of an x86-64 pipeline, with snippets that know nothing of the CPU. */
#pragma once

#include "net/client.h"

enum {
    PART_COUNT = 4
};

/* As a mapping's `pipeline` names them. */
extern const char *const part_names[PART_COUNT];

struct probe {
    struct client *client;
    json_t *request; /* the fields that every measurement has */
    json_t *report;  /* what --json prints */
    enum exit_status status;
    unsigned noisy_tries; /* of the current part */
};

/* A daemon that must learn a quiet core's rate takes a shared core for quiet, until it has seen
 * better. This gives it ten budgets in which to do so. */
void probe_let_daemon_learn(struct probe *probe);

/* Adds to the report: the part's figure and curve, or why it is unavailable. */
void probe_part(struct probe *probe, size_t part);
