/* What a confined tool may do: read its own program and libraries, and compute. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"

/* Each fails with "confinement_unavailable", naming what the kernel lacks. */
bool policy_check_seccomp(struct error *error);

/* Returns a Landlock ruleset that denies all file access, or -1. */
int policy_new_ruleset(struct error *error);
bool policy_allow_running(int ruleset, const char *path, struct error *error);
/* A file, or all that is beneath a folder. */
bool policy_allow_reading(int ruleset, int fd, struct error *error);

/* Appends a seccomp program that allows no network, no new process and no signal. A tool that
 * searches for files may also list folders and read links. */
bool policy_tool_filter(struct buffer *program, bool searches, struct error *error);
