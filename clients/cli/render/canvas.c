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
#include "util/print.h"

enum {
    USUAL_WIDTH = 100,
    NARROWEST = 40,
    WIDEST = 400,
    GAP = 2,
    SHORTEST_REMARK = 12,
    SHORT_LIST = 48,
    CELL_BYTES = 1024,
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
    char text[2 * CELL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int margin = indent;
    for (const char *rest = text; *rest; margin = indent + GAP) {
        size_t length = strlen(rest), room = canvas_width() - margin;
        const char *space = length > room ? memrchr(rest, ' ', room + 1) : NULL;
        if (length > room)
            length = space ? (size_t)(space - rest) : strcspn(rest, " ");
        print_line("%*s%.*s", margin, "", (int)length, rest);
        rest += length + strspn(rest + length, " ");
    }
}

__attribute__((format(printf, 2, 0))) static void add_cell(json_t *row, const char *format,
                                                           va_list arguments)
{
    char text[CELL_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    text_make_printable(text);
    json_array_append_new(row, json_string(text));
}

json_t *canvas_row(json_t *table, const char *format, ...)
{
    json_t *row = json_array();
    json_array_append_new(table, row);
    va_list arguments;
    va_start(arguments, format);
    add_cell(row, format, arguments);
    va_end(arguments);
    return row;
}

void canvas_cell(json_t *row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_cell(row, format, arguments);
    va_end(arguments);
}

void canvas_figure(json_t *row, const json_t *number, int decimals)
{
    if (json_is_number(number))
        canvas_cell(row, "%.*f", decimals, json_number_value(number));
    else
        canvas_cell(row, "-");
}

static const char *cell_of(const json_t *row, size_t column)
{
    const char *text = json_string_value(json_array_get(row, column));
    return text ? text : "";
}

static int width_of(const json_t *table, size_t column)
{
    size_t width = 0;
    for (size_t i = 0; i < json_array_size(table); i++)
        width = MAX(width, strlen(cell_of(json_array_get(table, i), column)));
    return (int)width;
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

static void print_row(const json_t *row, const int *widths, size_t from, size_t end, size_t remark)
{
    AUTO_BUFFER struct buffer line = {0};
    buffer_printf(&line, "%*s%-*s", GAP, "", widths[0], cell_of(row, 0));
    for (size_t i = from; i < end; i++)
        buffer_printf(&line, "%*s", GAP + widths[i], cell_of(row, i));
    buffer_printf(&line, "%*s", GAP, "");
    add_cut(&line, cell_of(row, remark), canvas_width() - (int)line.size);
    bool is_flagged = text_starts_with(cell_of(row, remark), CANVAS_FLAG);
    if (is_flagged)
        set_style(RED);
    print_line("%s", line.data);
    if (is_flagged)
        set_style(PLAIN);
}

void canvas_table(const json_t *table)
{
    if (!json_array_size(table))
        return;
    size_t remark = json_array_size(json_array_get(table, 0)) - 1;
    AUTO_FREE int *widths = xcalloc(remark + 1, sizeof *widths);
    for (size_t i = 0; i <= remark; i++)
        widths[i] = width_of(table, i);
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
            print_row(json_array_get(table, i), widths, from, end, remark);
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
