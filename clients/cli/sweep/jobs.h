/* Gets a sweep's jobs: by running it, from a daemon's history, or from a file. Each function gives
 * a new list, or NULL after saying why not. */
#pragma once

#include "net/client.h"

/* Runs {"defaults": request, "sweep": values}, whose request may be a comparison. Ctrl-C cancels
 * it and ends the process. */
json_t *sweep_run(struct client *client, const json_t *order);

/* Of a stored batch, at most `limit`. */
json_t *sweep_fetch(struct client *client, const char *id, size_t limit);

/* From JSON Lines or a page. */
json_t *sweep_read(const char *path);
