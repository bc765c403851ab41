/* A snippet from the command line or a file, and errors that point into it. */
#pragma once

#include "base/buffer.h"
#include "options/request_options.h"

/* Start with {0}, and free the text. */
struct input {
    const char *name; /* for messages */
    struct buffer text;
};

/* "-" is standard input. */
enum exit_status input_read_file(struct input *input, const char *path);

/* The word is the snippet, called `name`, unless it can only be a file's name. */
enum exit_status input_read_word(struct input *input, const char *word, const char *name);

/* A snippet as a JSON string. NULL if it is not UTF-8 outside its comments. */
json_t *input_string(const struct buffer *text);

/* With the request options. NULL after saying why not. */
json_t *input_request(const struct input *input, const struct request_options *options,
                      const char *mode);

/* To standard error. */
void print_failure(const json_t *error, const struct input *input);
