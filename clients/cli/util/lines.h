/* Reads a text file a line at a time, however its lines end, without byte order marks. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/buffer.h"

/* Start with {file}, and free the text. */
struct lines {
    FILE *file;
    struct buffer text;
    int number;        /* of the latest line, from 1 */
    off_t end;         /* bytes read, the latest line's end included */
    bool is_ended;     /* it had a line end */
    const char *error; /* why reading stopped early, or NULL */
};

/* The next line, which holds until the next call; NULL at the end, or at an error. */
char *lines_next(struct lines *lines);
