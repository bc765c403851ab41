/* The process that owns one measuring core, and shares its time between the server's commands. */
#pragma once

#include <sched.h>

#include "sandbox/credentials.h"

struct worker_setup {
    int core, control;
    cpu_set_t spawning; /* where runners are started; empty for the core itself */
    struct account account;
};

/* Drops privilege and serves until the server has gone. Returns false if it could not start. */
bool worker_serve(const struct worker_setup *setup, struct error *error);
