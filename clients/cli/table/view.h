/* Rows made ready to be shown, in any format. */
#pragma once

#include <stdio.h>

#include "options/arguments.h"

enum view_format {
    VIEW_TEXT,
    VIEW_CSV,
    VIEW_JSON_LINES,
    VIEW_HTML,
};

struct heading {
    const char *key, *title;
    enum {
        SHOWN_LEFT,
        SHOWN_RIGHT,
        SHOWN_IN_PAGE /* too wide for a terminal */
    } shown;
};

struct view {
    const char *title;
    json_t *summary; /* sentences */
    json_t *rows;
    size_t rows_in_summary;         /* the last so many, which text therefore leaves out */
    const struct heading *headings; /* they end with a NULL key; an empty column is not shown */
    void (*write_csv)(FILE *file, const json_t *rows);
    void (*write_text)(FILE *file, const struct view *view); /* NULL for a grid */
    size_t text_limit;                                       /* for that */
    const char *addition;  /* markup for the end of the page, or NULL */
    json_t *addition_data; /* its script finds this as view.addition */
};

/* By --format, --json, or the ending of -o. */
enum exit_status view_choose_format(const struct arguments *arguments, enum view_format *format);

/* Takes the rows over. */
struct view view_of_table(json_t *rows);
void view_add_sentence(struct view *view, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

bool view_has_column(const struct view *view, const struct heading *heading);

/* To standard output if the path is NULL. */
enum exit_status view_write(const struct view *view, enum view_format format, const char *path);
void view_free(struct view *view);
