/* The items of a batch, read from the user's files. */
#pragma once

#include "batch/request_spool.h"

/* Start with {spool}, and the output's path if there is one, which no input may be. */
struct input_reader {
    struct request_spool *spool;
    const char *output;
    struct request_options *options; /* for source and ELF files; NULL where none are taken */
    bool has_defaults;
};

/* Adds a file, a folder, or "-" for standard input. Returns false after saying why not. */
bool inputs_read(struct input_reader *inputs, const char *path);
