#include "util/columns.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "util/print.h"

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
