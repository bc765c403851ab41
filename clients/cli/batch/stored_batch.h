/* The results of a batch that a daemon has stored. */
#pragma once

#include "batch/result_writer.h"
#include "net/client.h"

enum {
    BATCH_ID_DIGITS = 24
};

bool stored_is_batch_id(const char *word);

/* `batch` is as the daemon describes it. */
enum exit_status stored_batch_write(struct client *client, const json_t *batch, FILE *file,
                                    const struct report *report);
/* The same by its id, as JSON Lines. */
enum exit_status stored_copy_batch(struct client *client, const char *id, FILE *file);
