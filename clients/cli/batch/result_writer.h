/* A batch's output: a line for each item. */
#pragma once

#include <stdio.h>

#include "options/arguments.h"
#include "util/csv.h"

enum report_format {
    REPORT_JSON_LINES,
    REPORT_CSV,
};

/* A command's own CSV columns. `index` goes before them, and the CPU and the run after. */
struct columns {
    const char *names; /* separated by commas; with `state`, and `quality` if there is one */
    void (*write)(FILE *file, const json_t *job); /* by report_text and report_number */
    bool has_last_columns; /* a batch's newer ones, which come last so that no other moves */
};

extern const struct columns batch_columns;

struct report {
    enum report_format format;
    const struct columns *columns;
    unsigned left_out; /* of the last columns, to match the header of a file that is resumed */
};

/* By --format, --json, or the ending of -o. */
enum exit_status report_choose_format(const struct arguments *arguments,
                                      enum report_format *format);
/* -o, or NULL for standard output. */
const char *report_path(const struct arguments *arguments);
/* Whether both name one file, which it then says. `output` may be NULL. */
bool report_would_replace(const char *output, const char *input);

/* To ask before long work, since it changes nothing. Says why not. */
bool report_can_write(const char *path);
/* For output that does not resume. NULL after saying why not. */
FILE *report_open(const char *path);
/* Returns false if not all was written. */
bool report_close(FILE *file, const char *path);

/* Makes later rows end where this header does. */
void report_match_header(struct report *report, const struct row *names);

void report_begin(FILE *file, const struct report *report);
void report_job(FILE *file, const struct report *report, const json_t *job);
const char *report_line_end(enum report_format format);

/* Each adds a cell. What was not measured is empty, never 0. */
void report_text(FILE *file, const char *text);
void report_number(FILE *file, const json_t *object, const char *key);

/* The machine that a job, or a table's row, ran on, or NULL. */
const json_t *host_of(const json_t *job);
