#include "util/print.h"

#include <ctype.h>
#include <langinfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"

char *format_printable(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        log_fatal("out of memory");
    text_make_printable(text);
    return text;
}

void print_line_to(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *line = format_printable(format, arguments);
    va_end(arguments);
    text_trim(line); /* only its end is cut from `line` itself */
    fprintf(file, "%s\n", line);
}

void print_blank(void)
{
    putchar('\n');
}

void print_json(const json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_DIGITS);
    putchar('\n');
}

void print_json_line(const json_t *document)
{
    json_dumpf(document, stdout, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_DIGITS);
    putchar('\n');
}

double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

int decimals_for(double value)
{
    return value >= 1000 ? 0 : value >= 100 ? 1 : value >= 0.2 || value < 0.0005 ? 2 : 3;
}

const char *bar_for(double share)
{
    enum {
        WIDTH = 24
    };
    static char bar[WIDTH * sizeof "█"];
    const char *block = strcmp(nl_langinfo(CODESET), "UTF-8") == 0 ? "█" : "#";
    char *end = bar;
    *end = '\0';
    for (int i = 0; i < WIDTH && i + 0.5 <= share * WIDTH; i++)
        end = stpcpy(end, block);
    return bar;
}

char *joined(const json_t *list, const char *key, const char *separator)
{
    AUTO_BUFFER struct buffer text = {0};
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        const json_t *value = key ? json_object_get(item, key) : item;
        buffer_printf(&text, "%s", i ? separator : "");
        if (json_is_string(value))
            buffer_printf(&text, "%s", json_string_value(value));
        else
            buffer_printf(&text, "%g", json_number_value(value));
    }
    return xstrdup(buffer_text(&text));
}

char *to_lower(char *text)
{
    for (char *at = text; *at; at++)
        *at = isascii(*at) ? (char)tolower(*at) : *at;
    return text;
}

char *replace_all(char *text, char from, char to)
{
    for (char *at = text; (at = strchr(at, from)); at++)
        *at = to;
    return text;
}

bool is_word(const char *text, const char *marks)
{
    for (const char *at = text; *at; at++)
        if (!(isascii(*at) && isalnum(*at)) && !strchr(marks, *at))
            return false;
    return *text;
}

bool is_in_list(const char *text, const char *const *list)
{
    while (*list && strcmp(text, *list) != 0)
        list++;
    return *list;
}

json_t *add_row(json_t *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = format_printable(format, arguments);
    va_end(arguments);
    json_t *row = json_pack("[o]", json_string_nocheck(text));
    json_array_append_new(table, row);
    return row;
}

void add_cell(json_t *row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = format_printable(format, arguments);
    va_end(arguments);
    json_array_append_new(row, json_string_nocheck(text));
}

const char *cell_at(const json_t *row, size_t column)
{
    const char *text = json_string_value(json_array_get(row, column));
    return text ? text : "";
}

void columns_widen(struct column_layout *columns, const json_t *row)
{
    for (size_t i = 0; i < json_array_size(row); i++) {
        if (i == columns->count)
            *APPEND(columns->widths, columns->count) = 0;
        int width = (int)strlen(cell_at(row, i));
        width = columns->max_width ? MIN(width, columns->max_width) : width;
        columns->widths[i] = MAX(columns->widths[i], width);
    }
}

void columns_append_cell(struct buffer *line, const struct column_layout *columns,
                         const json_t *row, size_t column)
{
    bool is_right = columns->alignment[MIN(column, strlen(columns->alignment) - 1)] == 'r';
    buffer_printf(line, "%*s%*s%*s", column ? 0 : columns->indent, "",
                  columns->widths[column] * (is_right ? 1 : -1), cell_at(row, column), columns->gap,
                  "");
}

void columns_print_row(FILE *file, const struct column_layout *columns, const json_t *row)
{
    AUTO_BUFFER struct buffer line = {0};
    for (size_t i = 0; i < columns->count; i++)
        columns_append_cell(&line, columns, row, i);
    print_line_to(file, "%s", buffer_text(&line));
}

void columns_print(struct column_layout columns, const json_t *table)
{
    for (size_t i = 0; i < json_array_size(table); i++)
        columns_widen(&columns, json_array_get(table, i));
    for (size_t i = 0; i < json_array_size(table); i++)
        columns_print_row(stdout, &columns, json_array_get(table, i));
    columns_free(&columns);
}

void columns_free(struct column_layout *columns)
{
    free(columns->widths);
}

int widest_text(const json_t *list, const char *key)
{
    size_t width = 0;
    for (size_t i = 0; i < json_array_size(list); i++)
        width = MAX(width, strlen(json_text(json_array_get(list, i), key, "")));
    return (int)width;
}
