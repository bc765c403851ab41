/* The main process. It has one thread and reads no input: it starts the server and the workers,
 * restarts one that dies, keeps the service manager informed, and leaves nothing behind. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "host/topology.h"
#include "sandbox/credentials.h"
#include "worker/messages.h"

enum {
    /* So many more follow the last core's cells, for work that needs no core. */
    SPARE_ITEM_CELLS = 512
};

/* A measuring core, and the socket on which the server receives each of its workers. */
struct core_handoff {
    int core, socket;
    volatile int64_t *item_cells; /* MAX_LINKS, at first 0; the same memory for every server. The
                                     cores' cells are adjacent. */
};

struct supervision {
    struct placement placement;
    struct account account;
    /* Runs in a child without privilege, with SIGTERM, SIGINT and SIGHUP blocked, and owns the
     * handoffs' sockets. It writes to the eventfd `readiness` once it serves, and after each
     * SIGHUP. Returns false if it could not start, which ends the daemon. */
    bool (*serve)(void *context, const struct core_handoff *handoffs, size_t count, int readiness,
                  struct error *error);
    void (*on_reload)(void *context); /* runs in the supervisor */
    void *context;
};

/* Holds back the signals that end the daemon. Call it before making anything that must be removed.
 */
void supervisor_block_signals(void);

/* Returns at SIGTERM or SIGINT with true, or with false if a child cannot start. */
bool supervisor_run(const struct supervision *supervision);
