/* FILE.resume, which lies beside an unfinished output. Its first line says which batch is filling
 * the output. The others are held lines: results from beyond a gap that an earlier batch left,
 * each after its index and its ending. It is only ever replaced whole, so a crash cannot tear it.
 */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/json.h"

/* Start with {0}. Without a path, it holds no lines and saves nothing. */
struct resume_file {
    char *path;
    json_t *head; /* NULL where there is no resume file */
    FILE *held;   /* a temporary file, or NULL */
    char *line;
    size_t line_capacity;
    bool has_line;
};

/* Both return false after saying why not. */
bool resume_file_load(struct resume_file *resume, const char *output);
bool resume_file_save(struct resume_file *resume);

/* Forgets the head and the held lines, also on disk. */
void resume_file_remove(struct resume_file *resume);
void resume_file_free(struct resume_file *resume);

/* An item's held line, or NULL. After a rewind, ask in order of index. */
void resume_file_rewind(struct resume_file *resume);
const char *resume_file_find(struct resume_file *resume, size_t index, int *ending);

/* Writes a line to a file that will become `held`. */
void resume_file_hold(FILE *held, size_t index, int ending, const char *line);
