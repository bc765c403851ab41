/* Tells what a file holds, and reads a batch's output back. */
#pragma once

#include <stdio.h>

#include "audit/evidence.h"

enum content {
    CONTENT_TABLE,
    CONTENT_BATCH,
    CONTENT_OTHER, /* so perhaps a batch's input */
};

/* Reads the first lines, and goes back to the start. */
enum content content_of(FILE *file);

/* JSON Lines or CSV. `name` is for messages. */
enum exit_status saved_batch_read(FILE *file, const char *name, struct evidence *evidence);
