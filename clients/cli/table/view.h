/* Writes a table, a difference or an audit as text, CSV, JSON Lines or a self-contained page. It
 * converts one item at a time, so that a large one is never held twice. */
#pragma once

#include <stdio.h>

#include "options/output_options.h"
#include "results/row.h"

#define AUTO_VIEW __attribute__((cleanup(view_free)))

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

/* One line of text while it is made, and the marks that any line has used. */
struct text_line {
    json_t *cells;
    bool has_bound, has_noise, has_uncertainty;
};

struct view {
    const char *title;
    const struct heading *headings; /* they end with a NULL key; an empty column is not shown */
    json_t *summary;                /* sentences */
    const void *items;
    size_t count;
    json_t *(*to_json)(const void *items, size_t index);

    /* CSV holds these members of the JSON, unless the view writes its own. */
    const char *csv_header;
    void (*write_csv)(FILE *file, const struct view *view);

    /* Text is a cell for each heading that a terminal shows, unless the view writes its own. */
    void (*to_cells)(const void *items, size_t index, struct text_line *line);
    void (*write_text)(FILE *file, const struct view *view);
    size_t count_in_summary; /* the last so many items, which text therefore leaves out */
    bool is_grouped;         /* a blank line comes wherever the first cell changes */

    const char *addition;  /* markup for the end of the page, or NULL */
    json_t *addition_data; /* its script finds this as view.addition */
};

/* By --format, --json, or the ending of -o. */
enum exit_status view_choose_format(const struct output_options *options, enum view_format *format);

void view_add_sentence(struct view *view, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* For `to_cells`. What is absent gives an empty cell. */
void line_add_text(struct text_line *line, const char *text);
void line_add_figure(struct text_line *line, const struct figure *figure);
void line_add_ports(struct text_line *line, const struct ports *ports);

/* A line of JSON that can stand within a page's <script>. */
void write_script_line(FILE *file, const json_t *document);

/* To standard output if the path is NULL. */
enum exit_status view_write(const struct view *view, enum view_format format, const char *path);
void view_free(struct view *view);
