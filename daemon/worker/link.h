/* The server's ends of the connections to one core's worker, which outlast any one worker. */
#pragma once

#include <pthread.h>

#include "base/buffer.h"
#include "worker/messages.h"

/* One for each core. Safe from any thread. */
struct worker_control {
    int handoff; /* where the supervisor sends a socket for each new worker */
    int socket;  /* -1 between workers */
    pthread_mutex_t lock;
    pthread_mutex_t retry_lock; /* held while a command runs again after its worker died */
};

/* Waits for the first worker. Returns false if the supervisor is stopping. Close it either way. */
bool worker_control_open(struct worker_control *control, int handoff,
                         struct worker_greeting *greeting);
void worker_control_close(struct worker_control *control);

/* One for each thread. */
struct link {
    struct worker_control *control;
    int socket;                 /* -1 until it is needed */
    int interrupt;              /* borrowed; while it is readable, no command runs */
    int64_t core_ns, waited_ns; /* in all: on the core, and while other work had it */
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

/* Runs a command, again if its worker dies or its runner is killed from outside. `while_waiting` is
 * called once the command is on its way. Returns 0, -ESHUTDOWN, -ECANCELED, -EPIPE if workers keep
 * dying, or another -errno. */
int link_run(struct link *link, const struct work_command *command, const void *image,
             const int *files, void (*while_waiting)(void *), void *context,
             struct work_result *result);
