#include "batch/bhive_csv.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static char *cell_in(const struct csv_line *row, size_t column)
{
    return column && column <= row->count && *row->cells[column - 1] ? row->cells[column - 1]
                                                                     : NULL;
}

/* The column with the earliest of the NULL-ended names, or 0. */
static size_t find_column(const struct csv_line *row, const char *const *names)
{
    while (*names && !csv_find(row, *names))
        names++;
    return *names ? csv_find(row, *names) : 0;
}

static bool could_be_hex(const char *text)
{
    return !text[strspn(text, "0123456789abcdefABCDEFx\\', ")];
}

/* A header names the hex column, or is the first two words where hex and a number should be. */
static bool read_header(struct bhive_layout *layout, const struct csv_line *row)
{
    size_t hex = find_column(row, (const char *[]){"hex", "block", "code", "bytes", NULL});
    bool is_words = !layout->has_header && row->count == 2 && !could_be_hex(row->cells[0]) &&
                    !strpbrk(row->cells[0], "0123456789") &&
                    !isdigit((unsigned char)*row->cells[1]);
    if (!hex && !is_words)
        return false;
    layout->has_header = true;
    layout->hex = hex ? hex : 1;
    layout->label = find_column(row, (const char *[]){"label", "name", NULL});
    layout->published =
        find_column(row, (const char *[]){"published", "throughput", "cycles", "cost", NULL});
    if (!hex && !layout->published && !layout->label)
        layout->published = 2;
    return true;
}

/* A decimal comma becomes a point, unless it could as well separate thousands. */
static bool read_published(char *text, double *value, struct error *error)
{
    char *comma = strchr(text, ','), *end;
    if (comma && strspn(comma + 1, "0123456789") == 3)
        return error_set(error, "invalid_row",
                         "the comma in \"%.40s\" is ambiguous; write plain digits and a point",
                         text);
    if (comma)
        *comma = '.';
    *value = strtod(text, &end);
    return (!*end && isfinite(*value) && !strpbrk(text, "xX")) ||
           error_set(error, "invalid_row", "the published value \"%.40s\" is not a number", text);
}

static bool read_block(const struct bhive_layout *layout, const struct csv_line *row,
                       struct block *block, struct error *error)
{
    if (!layout->has_header && row->count > 2)
        return error_set(error, "invalid_row",
                         "%zu columns, where hex and a published value are expected; add a header "
                         "that names the hex column",
                         row->count);
    char *hex = cell_in(row, layout->has_header ? layout->hex : 1);
    char *published = cell_in(row, layout->has_header ? layout->published : 2);
    char *label = cell_in(row, layout->label);
    if (!hex)
        return error_set(error, "invalid_row", "the row has no hex");
    if (published && !read_published(published, &block->published, error))
        return false;
    block->hex = csv_plain_text(hex);
    block->label = label ? csv_plain_text(label) : published;
    return true;
}

bool bhive_read_line(struct bhive_layout *layout, char *line, struct block *block,
                     struct error *error)
{
    *block = (struct block){.published = NAN};
    if (*line == '#' || text_starts_with(line, "sep="))
        return true;
    struct csv_line row;
    if (!csv_split(line, 0, &row, error))
        return false;
    if (row.count == 0 || (!layout->has_begun && read_header(layout, &row)))
        return true;
    if (!read_block(layout, &row, block, error))
        return false;
    layout->has_begun |= could_be_hex(block->hex);
    return true;
}
