/* The file that -o names, or standard output where the path is NULL. Failures are logged. */
#pragma once

#include <stdio.h>

#include "options/output_options.h"

const char *output_path(const struct output_options *options);

/* Whether both paths name one file. */
bool output_would_replace(const char *path, const char *input);
/* To ask before long work, since it changes nothing. */
bool output_can_write(const char *path);

/* The path of FILE.resume, which lies beside an unfinished output, or NULL if FILE is absent. The
 * caller frees it. */
char *output_resume_path(const char *path);
bool output_is_unfinished(const char *path);

/* NULL if it cannot be written, or is unfinished. */
FILE *output_open(const char *path);
/* Waits for the disk. Returns false if not all was written. */
bool output_close(FILE *file, const char *path);
/* Logs errno, and returns false. */
bool output_failed(const char *path);

void output_json_line(FILE *file, const json_t *document);
