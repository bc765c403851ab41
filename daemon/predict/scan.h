/* Finding things in llvm-mca's text. A place is the start of a line, and every function takes NULL
 * for a place that was not found. */
#pragma once

#include "sim/simulation.h"

/* The first line after `text` that starts with `start`, or NULL. */
const char *scan_find(const char *text, const char *start);
/* The next line of the same paragraph, or NULL. */
const char *scan_next(const char *line);
/* What follows `word` in the line, or NULL. */
const char *scan_after(const char *line, const char *word);

/* Reads the line's next number and moves past it. A lone dash is 0, and the line's end NAN. */
double scan_number(const char **at);
/* The same for a word, which is empty at the line's end. */
struct name scan_word(const char **at);

/* The number in the line that starts with `label`, or NAN. */
double scan_labelled(const char *text, const char *label);
