/* Telling what a text is written in, once GNU as has refused it. */
#pragma once

#include "base/error.h"
#include "base/notes.h"
#include "snippet/source.h"

enum dialect {
    DIALECT_GNU,
    DIALECT_MACOS,   /* clang's output for macOS */
    DIALECT_WINDOWS, /* clang's and MinGW's output for Windows */
    DIALECT_MASM,
    DIALECT_NASM,
};

/* Warns where the choice turns what may be meant as code into a comment. */
enum dialect dialect_recognise(const struct source_text *source, struct notes *warnings);
const char *dialect_name(enum dialect dialect);

/* If the text is in a language that uopd does not read, makes the error say so. */
bool dialect_explain_unsupported(const struct source_text *source, struct error *error);

/* One line in AT&T syntax has all the text read so. If others are in Intel syntax, makes the error
 * name a line of the rarer kind. */
void dialect_explain_mixture(const struct source_text *source, struct error *error);

/* If the error is on a line with what may be meant as a comment, adds how to have it read so. */
void dialect_explain_semicolon(const struct source_text *source, struct error *error);

/* The text as NASM and MASM see it, with the same lines and no comments. The caller frees it. */
char *dialect_without_comments(const struct source_text *source);
