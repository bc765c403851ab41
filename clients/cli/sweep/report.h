/* Writes a sweep as text, CSV, JSON Lines or a page. */
#pragma once

#include "options/output_options.h"
#include "table/view.h"

/* By --format, --json, or the ending of -o. It also checks that the file can be written. */
enum exit_status report_choose_format(const struct output_options *options,
                                      enum view_format *format);

/* To standard output if the path is NULL; with a path, the text goes there too. A job that failed
 * gives EXIT_JOB_FAILED. */
enum exit_status report_write(const json_t *jobs, enum view_format format, const char *path);
