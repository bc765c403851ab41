/* Drawing within the terminal's width: headings, prose and tables. Colour only repeats what the
 * text says, and is left out in a pipe and under NO_COLOR. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* $COLUMNS, or else the terminal's, or else a usual one. */
int canvas_width(void);

/* After a blank line. `note` may be empty. */
void canvas_heading(const char *title, const char *note);

/* Wraps between words. Later lines are indented a little more than the first. */
void canvas_prose(int indent, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds a cell with a number, or with a dash for null. */
void canvas_figure(json_t *row, const json_t *number, int decimals);

/* A row whose remark starts with this stands out. */
#define CANVAS_FLAG "<- "

/* Each row has a name, then figures, then a remark, which may be empty. Remarks are cut to fit, and
 * figures that do not fit go on below, beside their names. */
void canvas_table(const json_t *table);

/* Of the rows of a long list, how many to draw; and the line that tells of the rest. */
size_t canvas_rows_shown(size_t count, bool whole);
void canvas_rows_left(size_t count, size_t shown);
