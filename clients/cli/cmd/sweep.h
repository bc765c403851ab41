/* What `uop measure`, `uop compare` and `uop show` do with a sweep. */
#pragma once

#include "cmd/shared_options.h"
#include "render/input.h"

/* Judges a comparison's result. */
struct gate {
    enum exit_status (*judge)(const json_t *result, double percent); /* or NULL */
    double percent;
};

/* Runs the request at each point of --set, on each host. A comparison has two inputs. */
enum exit_status run_sweep(struct client *client, json_t *request, const struct input *inputs,
                           struct gate gate);

enum exit_status show_saved_sweep(const char *path);
/* Returns false, having printed nothing, if the batch is not a sweep. */
bool show_stored_sweep(struct client *client, const json_t *batch, enum exit_status *status);
