/* Output for people. Whatever came from a daemon or a file goes through here, and stays text. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#include "base/json.h"

/* Prints one line, with control characters replaced and no space at its end. */
void print_line_to(FILE *file, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define print_line(...) print_line_to(stdout, __VA_ARGS__)
/* Wraps text between words. The first line begins with `start`, and later ones are indented. */
void print_wrapped(FILE *file, const char *start, const char *text, int indent, int width);
void print_blank(void);
void print_json(const json_t *document);
void print_json_line(const json_t *document);

/* Formats text, with control characters replaced. The caller frees it. */
char *format_printable(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* A number of a JSON object, or 0. */
double number_in(const json_t *object, const char *key);

/* The decimals that show a figure of this size to about three digits. */
int decimals_for(double value);

/* A bar that is full at a share of 1. It holds until the next call. */
const char *bar_for(double share);

/* The strings of a list, or the `key` of each of its objects. The caller frees the result. */
char *joined(const json_t *list, const char *key, const char *separator);
