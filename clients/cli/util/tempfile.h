/* Temporary files, which keep large things out of memory. */
#pragma once

#include <stdio.h>

#define AUTO_FILE __attribute__((cleanup(file_close)))

/* A nameless file in $TMPDIR. Failing to make or to write one ends the program. */
FILE *tempfile_open(void) __attribute__((returns_nonnull));
/* Turns from writing to reading, from the start. */
void tempfile_rewind(FILE *file);

/* Closes a file unless it is NULL, and sets it to NULL. */
void file_close(FILE **file);
