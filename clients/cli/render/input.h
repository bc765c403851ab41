/* A snippet from the command line or a file, and errors that point into it. */
#pragma once

#include "base/buffer.h"
#include "options/source_files.h"

/* Start with {0}, and free the text. */
struct input {
    const char *name;   /* for messages */
    struct buffer text; /* empty for an ELF file */
    const char *path;   /* NULL unless it is a file */
    enum code_kind kind;
};

/* "-" is standard input. */
enum exit_status input_read_file(struct input *input, const char *path);

/* The word is the snippet, called `name`, unless it can only be a file's name. */
enum exit_status input_read_word(struct input *input, const char *word, const char *name);

/* A snippet as a JSON string. NULL if it is not UTF-8 outside its comments. */
json_t *input_string(const struct buffer *text);

/* With the request options, to whose uploads an ELF file is added. NULL after saying why not. */
json_t *input_request(const struct input *input, struct request_options *options, const char *mode);

/* To standard error. */
void print_failure(const json_t *error, const struct input *input);
