/* Output for people. Whatever came from a daemon or a file goes through here, and stays text. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* Prints one line, with control characters replaced and no space at its end. */
void print_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
void print_blank(void);
void print_json(const json_t *document);
void print_json_line(const json_t *document);

/* A number of a JSON object, or 0. */
double number_in(const json_t *object, const char *key);

/* The decimals that show a figure of this size to about three digits. */
int decimals_for(double value);

/* A bar that is full at a share of 1. It holds until the next call. */
const char *bar_for(double share);

/* The strings of a list, or the `key` of each of its objects. The caller frees the result. */
char *joined(const json_t *list, const char *key, const char *separator);

/* The length of the longest `key` of a list's objects. */
int widest_text(const json_t *list, const char *key);

/* These change the text in place, and return it. */
char *to_lower(char *text);
char *replace_all(char *text, char from, char to);

/* Whether the text is one or more ASCII letters, digits and `marks`. */
bool is_word(const char *text, const char *marks);

bool is_in_list(const char *text, const char *const *list);
#define is_one_of(text, ...) is_in_list(text, (const char *const[]){__VA_ARGS__, NULL})
