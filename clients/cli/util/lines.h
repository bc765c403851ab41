/* Reads a text file a line at a time, however its lines end, without byte order marks. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/buffer.h"

/* Start with {file}. */
struct lines {
    FILE *file;
    struct buffer text;
    int number;          /* of the latest line, from 1 */
    off_t end;           /* bytes read, the latest line's end included */
    bool is_ended;       /* it had a line end */
    const char *error;   /* why reading stopped early, or NULL */
    struct buffer ahead; /* bytes that were read from the file since a mark */
    size_t ahead_used;
    bool is_marked;
};

/* The next line, which holds until the next call; NULL at the end, or at an error. */
char *lines_next(struct lines *lines);

/* Judges a line, as part of a record that may take up several. */
enum line_verdict {
    LINE_CONTINUES,
    LINE_ENDS_RECORD,
    LINE_IS_FOREIGN
};
typedef enum line_verdict line_judge(const char *line, void *context);

/* Adds the following lines to the latest, each after a space, up to the one that ends the record.
 * If none does, they stay unread. Returns the text, as lines_next does. */
char *lines_join(struct lines *lines, line_judge *judge, void *context);

void lines_free(struct lines *lines);
