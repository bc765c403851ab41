/* The server's end of the connection to one core's worker, which outlasts any one worker. */
#pragma once

#include "base/buffer.h"
#include "worker/messages.h"

struct link {
    int handoff;   /* where the supervisor sends a socket for each new worker */
    int socket;    /* -1 between workers */
    int interrupt; /* borrowed; while it is readable, no command runs */
};

struct pass_result {
    struct pass_events events;
    size_t report_size;
    struct report report;
};

struct work_result {
    struct work_reply reply;
    struct pass_result *passes; /* `reply.pass_count` of them; the caller frees the array */
};

/* Waits for a worker. Returns false once the supervisor is stopping. */
bool link_connect(struct link *link, struct worker_greeting *greeting);

/* Runs a command, again if its worker dies or its runner is killed from outside. `while_waiting` is
 * called once the command is on its way. Returns 0, -ESHUTDOWN, -ECANCELED, or -EPIPE if workers
 * keep dying. */
int link_run(struct link *link, const struct work_command *command, const void *image,
             const int *files, void (*while_waiting)(void *), void *context,
             struct work_result *result);
void link_close(struct link *link);
