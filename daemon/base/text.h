/* Small operations on text from outside. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Replaces each byte of a control character, a bidirectional one included, or of invalid UTF-8 with
 * '?', and tabs and line ends with a space. The text is then safe in JSON, a log and a terminal. */
void text_make_printable(char *text);

/* Comments in assembly need not be text: `clang -g` puts raw bytes in them, and old files Latin-1.
 * Replaces each NUL and each byte beyond ASCII within a comment with '?', and after ` ;`
 * those that are not UTF-8. */
void text_make_comments_plain(char *text, size_t size);

/* Into an array, as much as fits. */
#define COPY_TEXT(array, text) snprintf(array, sizeof(array), "%.*s", (int)sizeof(array) - 1, text)

/* Cuts white space from both ends, in place. */
char *text_trim(char *text);

/* Whether it starts with a letter or a digit, and goes on with those or _ - . + */
bool text_is_name(const char *text);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* The length of the byte order mark that it starts with, or 0. */
static inline size_t text_bom_length(const char *text)
{
    return text_starts_with(text, "\ufeff") ? sizeof "\ufeff" - 1 : 0;
}

/* Reads all of `text` as a decimal number, or as a hexadecimal one after "0x". */
bool text_to_number(const char *text, uint64_t *number);

/* Finds the candidate that a misspelt word most resembles. Start with {.word = ...}, offer each
 * candidate, and read `best`, which borrows a candidate and stays NULL if none is close. */
struct suggestion {
    const char *word;
    const char *best;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);
