#include "batch/bhive_csv.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static char *cell_in(const struct row *row, size_t column)
{
    return column && column <= row->count && *row->cells[column - 1] ? row->cells[column - 1]
                                                                     : NULL;
}

/* The column with the earliest of the NULL-ended names, or 0. */
static size_t find_column(const struct row *row, const char *const *names)
{
    for (; *names; names++)
        for (size_t i = 0; i < row->count; i++)
            if (strcasecmp(row->cells[i], *names) == 0)
                return i + 1;
    return 0;
}

static bool could_be_hex(const char *text)
{
    return !text[strspn(text, "0123456789abcdefABCDEFx\\', ")];
}

/* A header names the hex column, or is the first two words where hex and a number should be. */
static bool read_header(struct block_table *table, const struct row *row)
{
    size_t hex = find_column(row, (const char *[]){"hex", "block", "code", "bytes", NULL});
    bool is_words = !table->has_header && row->count == 2 && !could_be_hex(row->cells[0]) &&
                    !strpbrk(row->cells[0], "0123456789") &&
                    !isdigit((unsigned char)*row->cells[1]);
    if (!hex && !is_words)
        return false;
    table->has_header = true;
    table->hex = hex ? hex : 1;
    table->label = find_column(row, (const char *[]){"label", "name", NULL});
    table->published =
        find_column(row, (const char *[]){"published", "throughput", "cycles", "cost", NULL});
    if (!hex && !table->published && !table->label)
        table->published = 2;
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

static bool read_block(const struct block_table *table, const struct row *row, struct block *block,
                       struct error *error)
{
    if (!table->has_header && row->count > 2)
        return error_set(error, "invalid_row",
                         "%zu columns, where hex and a published value are expected; add a header "
                         "that names the hex column",
                         row->count);
    char *hex = cell_in(row, table->has_header ? table->hex : 1);
    char *published = cell_in(row, table->has_header ? table->published : 2);
    char *label = cell_in(row, table->label);
    if (!hex)
        return error_set(error, "invalid_row", "the row has no hex");
    if (published && !read_published(published, &block->published, error))
        return false;
    text_make_printable(hex);
    if (label)
        text_make_printable(label);
    /* The apostrophe is how a spreadsheet is told that a cell is text. */
    block->hex = hex + (*hex == '\'');
    block->label = label ? label + (*label == '\'') : published;
    return true;
}

bool blocks_read_row(struct block_table *table, char *line, struct block *block,
                     struct error *error)
{
    *block = (struct block){.published = NAN};
    if (*line == '#' || text_starts_with(line, "sep="))
        return true;
    struct row row;
    if (!csv_split(line, &row, error))
        return false;
    if (row.count == 0 || (!table->has_begun && read_header(table, &row)))
        return true;
    if (!read_block(table, &row, block, error))
        return false;
    table->has_begun |= could_be_hex(block->hex);
    return true;
}
