/* A worker's hold on one runner. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "worker/messages.h"

struct runner {
    pid_t id; /* 0 if it could not be started, or has been ended */
    int channel, image;
    int start_errno;
    int confinement_errno;
    uint64_t paused_at, paused_ticks; /* by the timer; the second is the total */
};

/* Returns a sealed descriptor of one of the two runner programs, or -errno. */
int runner_program_open(bool is_hosted);

/* Returns once the runner is confined and waits for its job, or has failed. With any
 * `needs`, the program must be the hosted one. */
void runner_start(struct runner *runner, int program, unsigned needs);

/* Whether the runner can take a job. */
bool runner_is_waiting(const struct runner *runner);

/* Hands over the image and the files, and limits the runner to the memory that the command needs.
 */
int runner_load(const struct runner *runner, const struct work_command *command, const void *image,
                const int *files);

/* Returns once it has stopped, or ended. */
void runner_pause(struct runner *runner);
/* Tells the runner how long it stood still, so that its samples leave that out. */
void runner_resume(struct runner *runner);

/* Time that a runner may take: of the CPU, and by the clock in case it sleeps or starves. */
struct allowance {
    int64_t cpu_ns, deadline_ns;
};

struct allowance runner_allowance(const struct runner *runner, const struct work_command *command);

/* Returns the size of the next report, 0 if the runner has gone, -ETIME if it has used its
 * allowance, or -EAGAIN if none of those has happened by `until_ns`. */
ssize_t runner_await(const struct runner *runner, struct allowance allowance, int64_t until_ns,
                     struct report *report);

/* Returns its wait status. Accepts a runner that has been ended. */
int runner_end(struct runner *runner);
