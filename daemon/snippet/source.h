/* Snippet text as people paste and save it. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

struct comment {
    int line;
    char *text; /* trimmed, without its marks */
};

struct source_text {
    char *text;          /* plain spaces and line ends, a last line end, and no comments or BOM */
    char *with_comments; /* the same, for dialects that mark them in another way */
    int line_count;
    struct comment *comments;
    size_t comment_count;
};

#define AUTO_SOURCE __attribute__((cleanup(source_text_free)))

/* Every line keeps its number. */
struct source_text source_text_read(const char *text);
void source_text_free(struct source_text *source);

/* Past the string or character constant that starts at `at`, on a line with its line end. */
const char *source_skip_quoted(const char *at);

/* Appends the bytes that hex text spells. Spaces, commas, `0x` and `\x` may separate them. */
bool source_read_hex(const char *text, struct buffer *bytes, struct error *error);
