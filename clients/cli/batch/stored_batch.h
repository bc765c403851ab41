/* The results of a batch that a daemon has stored. */
#pragma once

#include <stdio.h>

#include "net/client.h"
#include "options/output_options.h"

enum {
    BATCH_ID_DIGITS = 24
};

bool stored_is_batch_id(const char *word);

/* `batch` is as the daemon describes it. */
enum exit_status stored_batch_write(struct client *client, const json_t *batch,
                                    const struct output_options *output);
/* Writes them as JSON Lines. */
enum exit_status stored_copy_batch(struct client *client, const char *id, FILE *file);
