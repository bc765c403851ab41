#include "render/canvas.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "util/columns.h"
#include "util/print.h"

enum {
    USUAL_WIDTH = 100,
    NARROWEST = 40,
    WIDEST = 400,
    GAP = 2,
    SHORTEST_REMARK = 12,
    SHORT_LIST = 48,
};

static const char BOLD[] = "\033[1m", RED[] = "\033[31m", PLAIN[] = "\033[0m";

int canvas_width(void)
{
    const char *stated = getenv("COLUMNS");
    uint64_t columns = 0;
    struct winsize window = {0};
    if (!stated || !text_to_number(stated, &columns))
        columns = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
    return columns ? (int)MIN(MAX(columns, NARROWEST), WIDEST) : USUAL_WIDTH;
}

static void set_style(const char *style)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal &&
        strcmp(terminal, "dumb") != 0)
        fputs(style, stdout);
}

void canvas_heading(const char *title, const char *note)
{
    bool fits = (int)(strlen(title) + strlen(note)) + GAP + 2 <= canvas_width();
    print_blank();
    set_style(BOLD);
    fputs(title, stdout);
    set_style(PLAIN);
    print_line(*note && fits ? "  (%s)" : "%.0s", note);
    if (!fits)
        canvas_prose(GAP, "(%s)", note);
}

void canvas_prose(int indent, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = format_printable(format, arguments);
    va_end(arguments);
    AUTO_FREE char *start = xasprintf("%*s", indent, "");
    print_wrapped(stdout, start, text, indent + GAP, canvas_width());
}

void canvas_figure(json_t *row, const json_t *number, int decimals)
{
    if (json_is_number(number))
        add_cell(row, "%.*f", decimals, json_number_value(number));
    else
        add_cell(row, "-");
}

/* Counts characters, not bytes, since bars are drawn in UTF-8. */
static void add_cut(struct buffer *line, const char *text, int room)
{
    const char *end = text, *last = text;
    for (; *end && room > 0; room--) {
        last = end++;
        while ((*end & 0xc0) == 0x80)
            end++;
    }
    bool is_cut = *end && end > text;
    buffer_printf(line, "%.*s%s", (int)((is_cut ? last : end) - text), text, is_cut ? "~" : "");
}

static void print_row(const struct column_layout *columns, const json_t *row, size_t from,
                      size_t end)
{
    const char *remark = cell_at(row, columns->count - 1);
    AUTO_BUFFER struct buffer line = {0};
    columns_append_cell(&line, columns, row, 0);
    for (size_t i = from; i < end; i++)
        columns_append_cell(&line, columns, row, i);
    add_cut(&line, remark, canvas_width() - (int)line.size);
    bool is_flagged = text_starts_with(remark, CANVAS_FLAG);
    if (is_flagged)
        set_style(RED);
    print_line("%s", line.data);
    if (is_flagged)
        set_style(PLAIN);
}

void canvas_table(const json_t *table)
{
    AUTO_COLUMNS struct column_layout columns = {"lr", GAP, .indent = GAP};
    for (size_t i = 0; i < json_array_size(table); i++)
        columns_widen(&columns, json_array_get(table, i));
    if (!columns.count)
        return;
    size_t remark = columns.count - 1;
    const int *widths = columns.widths;
    int kept = widths[remark] ? GAP + MIN(widths[remark], SHORTEST_REMARK) : 0;
    size_t end = 1;
    do {
        size_t from = end;
        int room = canvas_width() - GAP - widths[0] - kept;
        for (; end < remark && (end == from || room >= GAP + widths[end]); end++)
            room -= GAP + widths[end];
        if (from > 1)
            print_blank();
        for (size_t i = 0; i < json_array_size(table); i++)
            print_row(&columns, json_array_get(table, i), from, end);
    } while (end < remark);
}

size_t canvas_rows_shown(size_t count, bool whole)
{
    return whole ? count : MIN(count, SHORT_LIST);
}

void canvas_rows_left(size_t count, size_t shown)
{
    if (shown < count)
        canvas_prose(GAP, "and %zu more (--listing shows all)", count - shown);
}
