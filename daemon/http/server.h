/* The server process, from start to stop. */
#pragma once

#include "http/transport.h"
#include "mapping/library.h"
#include "queue/quotas.h"
#include "worker/supervisor.h"

struct server_setup {
    struct transport_setup http;
    const struct mapping_folder *folders;
    size_t folder_count;
    int state_folder;
    const char *state_path;
    struct quotas quotas;
    bool shares_core;
    int tls_channel; /* on which new TLS files arrive before a SIGHUP */
};

/* Does what the supervisor asks of its `serve`. */
bool server_run(const struct server_setup *given, const struct core_handoff *handoffs, size_t count,
                int readiness, struct error *error);
