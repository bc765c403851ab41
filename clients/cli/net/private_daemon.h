/* A private daemon, for one command. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "options/hosts.h"

/* Returns its socket's path once it listens, or NULL after saying why not. It is stopped at exit,
 * and when this process is interrupted or killed. */
const char *private_daemon_start(const struct connection_options *options);

/* Starts it again, on the same store, if it has ended. */
void private_daemon_revive(const struct connection_options *options);

/* The folder of its store. One that is kept outlives this process, and a later one may prefer it,
 * before private_daemon_start, to a new one. `folder` may be NULL, or gone. */
const char *private_daemon_folder(void);
void private_daemon_keep_folder(bool keep);
void private_daemon_prefer_folder(const char *folder);

/* Becomes uopd, with the options for a daemon and then `more`, which ends with NULL. */
_Noreturn void private_daemon_exec(const struct connection_options *options,
                                   const char *const *more);
