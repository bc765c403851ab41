/* Running a system program on users' text, confined and capped. Safe to call from any thread that
 * lives as long as the tool. */
#pragma once

#include <sys/resource.h>

#include "base/buffer.h"
#include "base/error.h"

/* The one file that a tool can write: give it in the arguments. */
#define TOOL_OUTPUT_PATH "/proc/self/fd/3"
/* The input, for a call that sets `input_is_file`. */
#define TOOL_INPUT_PATH "/proc/self/fd/0"

struct tool_limits {
    rlim_t memory_bytes, cpu_seconds, output_bytes;
};

struct tool;

/* Finds `arguments[0]` on PATH, unless it is a path; the arguments are borrowed. Fails with
 * "tool_missing" or "confinement_unavailable". */
struct tool *tool_open(const char *const *arguments, struct tool_limits limits,
                       struct error *error);

/* What a tool may read beside its own program. */
struct tool_access {
    int folder;               /* where it works */
    const char *const *paths; /* files and folders, which need not exist; ends with NULL */
};

/* As tool_open. The access is borrowed. */
struct tool *tool_open_reading(const char *const *arguments, struct tool_limits limits,
                               const struct tool_access *access, struct error *error);
void tool_close(struct tool *tool);

/* Starts a process ahead of need, unless one waits already. Each process serves one input. */
void tool_prepare(struct tool *tool);

struct tool_output {
    int wait_status; /* killed by SIGKILL when out of time, and by SIGXFSZ for too much output */
    struct buffer printed, complaints, file;
};

/* Returns 0, or -errno if the tool could not be run. Free the output either way. */
int tool_run(struct tool *tool, const char *input, struct tool_output *output);

/* A run with arguments of its own, for a tool that is never prepared. */
struct tool_call {
    const char *const *arguments;
    const char *input;
    int interrupt;      /* once it is readable, the tool is killed; -1 for none */
    bool input_is_file; /* and not a pipe, for a tool that reads it several times */
};

int tool_run_as(struct tool *tool, const struct tool_call *call, struct tool_output *output);
void tool_output_free(struct tool_output *output);
