/* What `uop measure` shares with `uop predict`: reading the code, and choosing its regions. */
#pragma once

#include "cmd/shared_options.h"
#include "net/fanout.h"
#include "render/input.h"

/* Where the code comes from, if not from an operand. */
extern struct code_options {
    const char *file, *instruction;
} code_options;

extern const struct option_group code_group;

/* How to run one kind of job, and how to show it. */
struct job_kind {
    request_sender *send; /* gives a job that has ended, or whatever else `show` takes */
    enum exit_status (*show)(const json_t *job, const struct input *input, bool one_of_several);
    bool tabulates_loops;  /* --loop all gives a table, not each result in full */
    bool one_job_per_form; /* for a form without a mode, the daemon chooses one */
};

enum exit_status run_on_code(struct client *client, char **operands, const struct job_kind *kind);

/* Several jobs in JSON are one to a line. */
enum exit_status show_measurement(const json_t *job, const struct input *input,
                                  bool one_of_several);
