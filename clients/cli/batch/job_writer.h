/* Writes a batch's jobs, a line each, as JSON Lines or CSV. */
#pragma once

#include <stdio.h>

#include "options/output_options.h"

struct job_writer {
    bool is_csv;
    size_t max_columns; /* those of an older file that is resumed, or 0 */
};

/* By --format, --json, or the ending of -o. Returns false after saying what is wrong. */
bool job_writer_choose_format(const struct output_options *options, bool *is_csv);

void job_writer_begin(FILE *file, const struct job_writer *writer);
void job_writer_add(FILE *file, const struct job_writer *writer, const json_t *job);
const char *line_end(bool is_csv);
