/* What `uop measure` shares with `uop predict`: reading the code, and choosing its regions. */
#pragma once

#include "net/client.h"
#include "render/input_errors.h"

struct inquiry {
    /* Gives a job that has ended, or whatever else `show` takes; or NULL after saying why not. */
    json_t *(*ask)(struct client *client, const json_t *request);
    enum exit_status (*show)(const struct arguments *arguments, const json_t *job,
                             const struct input *input, bool one_of_several);
    bool tabulates;  /* --loop all gives a table, not each result in full */
    bool forms_once; /* a form without a mode gets one job, and the daemon chooses */
};

enum exit_status measure_with(struct client *client, char **operands,
                              const struct inquiry *inquiry);

/* Several jobs in JSON are one to a line. */
enum exit_status measure_show(const struct arguments *arguments, const json_t *job,
                              const struct input *input, bool one_of_several);
