/* A private daemon, for one command. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "options/arguments.h"

/* Returns its socket's path once it listens, or NULL after saying why not. It is stopped at exit,
 * and when this process is interrupted or killed. */
const char *local_start(const struct arguments *arguments);

/* Starts it again, on the same store, if it has ended. */
void local_revive(const struct arguments *arguments);

/* The folder of its store. One that is kept outlives this process, and a later one may prefer it,
 * before local_start, to a new one. `folder` may be NULL, or gone. */
const char *local_folder(void);
void local_keep_folder(bool keep);
void local_prefer_folder(const char *folder);

/* Becomes uopd, with the daemon options among the arguments and then `more`, which is NULL-ended.
 */
_Noreturn void local_exec(const struct arguments *arguments, const char *const *more);
