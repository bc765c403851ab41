/* Fetches a model's document, which the daemon makes from one of its own files or from the user's.
 */
#pragma once

#include "net/client.h"

/* `name` is a file, a model's name, or NULL for the model of the daemon's CPU. The result is the
 * caller's, or else NULL after saying why, with the status to exit with. */
json_t *model_fetch(struct client *client, const char *name, enum exit_status *status);

/* An object with each form's class, in the order of the classes. The caller owns it. */
json_t *model_classes_by_form(const json_t *model);
