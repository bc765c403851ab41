/* Small operations on the words that users type. */
#pragma once

#include <stdbool.h>

/* These change the text in place, and return it. */
char *to_lower(char *text);
char *replace_all(char *text, char from, char to);

/* Whether the text is one or more ASCII letters, digits and `marks`. */
bool is_word(const char *text, const char *marks);

bool is_utf8(const char *text);

bool is_in_list(const char *text, const char *const *list);
#define is_one_of(text, ...) is_in_list(text, (const char *const[]){__VA_ARGS__, NULL})
