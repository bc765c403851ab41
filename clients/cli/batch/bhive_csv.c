#include "batch/bhive_csv.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "util/words.h"

#define DIGITS "0123456789"
#define BLANKS " \t"

static const char *const hex_names[] = {"hex", "block", "code", "bytes", NULL};
static const char *const label_names[] = {"label", "name", NULL};
static const char *const published_names[] = {"published", "throughput", "cycles", "cost", NULL};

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

static bool is_digits(const char *text)
{
    return text && *text && !text[strspn(text, DIGITS)];
}

/* Each run of blanks outside quotes becomes one tab, in place. */
static void blanks_to_tabs(char *line)
{
    char *end = line;
    bool quoted = false;
    for (const char *at = text_trim(line); *at; at++) {
        quoted ^= *at == '"';
        if (quoted || !strchr(BLANKS, *at))
            *end++ = *at;
        else if (end[-1] != '\t')
            *end++ = '\t';
    }
    *end = '\0';
}

/* Such as "hex cycles". Every word must be a column's name, since a title has blanks too. */
static bool is_header_with_blanks(const char *line)
{
    AUTO_FREE char *copy = to_lower(xstrdup(line));
    size_t hex = 0, others = 0;
    for (char *rest = NULL, *word = strtok_r(copy, BLANKS, &rest); word;
         word = strtok_r(NULL, BLANKS, &rest)) {
        if (is_in_list(word, hex_names))
            hex++;
        else if (is_in_list(word, label_names) || is_in_list(word, published_names))
            others++;
        else
            return false;
    }
    return hex && others && !strchr(line, '\t');
}

/* A header names the hex column, or is the first two words where hex and a number should be. */
static bool read_header(struct bhive_layout *layout, const struct csv_line *row)
{
    size_t hex = find_column(row, hex_names);
    bool is_words = !layout->has_header && row->count == 2 && !could_be_hex(row->cells[0]) &&
                    !strpbrk(row->cells[0], DIGITS) && !isdigit((unsigned char)*row->cells[1]);
    if (!hex && !is_words)
        return false;
    layout->has_header = true;
    layout->count = row->count;
    layout->width = row->width;
    layout->separator = row->separator;
    layout->hex = hex ? hex : 1;
    layout->label = find_column(row, label_names);
    layout->published = find_column(row, published_names);
    if (!hex && !layout->published && !layout->label)
        layout->published = 2;
    return true;
}

/* A decimal comma becomes a point, unless it could as well separate thousands. */
static bool read_published(char *text, double *value, struct error *error)
{
    char *comma = strchr(text, ','), *end;
    if (comma && strspn(comma + 1, DIGITS) == 3)
        return error_set(error, "invalid_row",
                         "the comma in \"%.40s\" is ambiguous; write plain digits and a point",
                         text);
    if (comma)
        *comma = '.';
    *value = strtod(text, &end);
    return (!*end && isfinite(*value) && !strpbrk(text, "xX")) ||
           error_set(error, "invalid_row", "the published value \"%.40s\" is not a number", text);
}

/* What a number at the end of a cell of hex is, after a blank. */
enum last_word {
    LAST_IS_CODE,
    LAST_IS_VALUE,
    LAST_IS_UNCLEAR
};

static bool has_even_groups(const char *hex)
{
    size_t width = strcspn(hex, " ");
    for (; *hex; hex += width + strspn(hex + width, " "))
        if (strcspn(hex, " ") != width)
            return false;
    return true;
}

/* Blanks may separate bytes, as in "48 01 d8 50", or columns, as in "4801d8 50.5". */
static enum last_word judge_last_word(const char *hex)
{
    const char *blank = strrchr(hex, ' ');
    if (!blank || blank[1 + strspn(blank + 1, DIGITS ".")])
        return LAST_IS_CODE;
    const char *last = blank + 1, *second = hex + strcspn(hex, " ");
    bool is_second = second + strspn(second, " ") == last;
    if (strchr(last, '.') || (is_second && strlen(last) % 2))
        return LAST_IS_VALUE;
    return !is_second && has_even_groups(hex) ? LAST_IS_CODE : LAST_IS_UNCLEAR;
}

static bool refuse_last_word(const char *hex, struct error *error)
{
    return error_set(error, "invalid_row",
                     "\"%.20s\" could be code or a published value; add a header, such as \"hex\" "
                     "or \"hex cycles\", or separate the columns with commas",
                     strrchr(hex, ' ') + 1);
}

/* For a row that may lack its separator. It makes a second cell of a number that is no code. */
static bool split_at_blank(struct csv_line *row, struct error *error)
{
    char *hex = row->cells[0];
    enum last_word last = judge_last_word(hex);
    /* The comma of "4801d8 50,5" may be a decimal one. */
    if (row->width == 2 && row->separator == ',' && is_digits(cell_in(row, 2)))
        return last == LAST_IS_CODE || has_even_groups(hex) || refuse_last_word(hex, error);
    if (row->width > 1 || last == LAST_IS_CODE)
        return true;
    if (last == LAST_IS_UNCLEAR)
        return refuse_last_word(hex, error);
    char *blank = strrchr(hex, ' ');
    *blank = '\0';
    row->cells[0] = text_trim(hex);
    row->cells[1] = blank + 1;
    row->count = row->width = 2;
    return true;
}

/* A comma within a number makes a cell too many, even if an empty one takes it up. */
static bool has_extra_cells(const struct bhive_layout *layout, const struct csv_line *row)
{
    bool splits_number = row->separator == ',' && is_digits(cell_in(row, layout->published)) &&
                         is_digits(cell_in(row, layout->published + 1));
    return row->width > layout->width && (row->count > layout->count || splits_number);
}

static bool check_columns(const struct bhive_layout *layout, const struct csv_line *row,
                          struct error *error)
{
    if (!layout->has_header && row->count > 2)
        return error_set(error, "invalid_row",
                         "%zu columns, where hex and a published value are expected; add a header "
                         "that names the hex column",
                         row->count);
    if (layout->has_header && has_extra_cells(layout, row))
        return error_set(error, "invalid_row",
                         "%zu columns, where the header has %zu; write numbers with plain digits "
                         "and a point, and quote text that holds the separator",
                         row->width, layout->width);
    return true;
}

static bool read_block(const struct bhive_layout *layout, const struct csv_line *row,
                       struct block *block, struct error *error)
{
    if (!check_columns(layout, row, error) ||
        !csv_check_encoding(row, layout->has_header ? layout->hex : 1, error) ||
        !csv_check_encoding(row, layout->has_header ? layout->published : 2, error) ||
        !csv_check_encoding(row, layout->label, error))
        return false;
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

/* Not under a header that has no published value right after the hex. */
static bool may_lack_separator(const struct bhive_layout *layout, const struct csv_line *row)
{
    return !layout->has_header || (row->width == 1 && layout->hex == 1 && layout->published == 2 &&
                                   layout->separator != ' ');
}

bool bhive_read_line(struct bhive_layout *layout, char *line, struct block *block,
                     struct error *error)
{
    *block = (struct block){.published = NAN};
    if (text_starts_with(line, "sep="))
        return true;
    bool is_quoted = line[strspn(line, BLANKS)] == '"';
    bool has_blanks =
        layout->separator == ' ' || (!layout->has_begun && is_header_with_blanks(line));
    if (has_blanks)
        blanks_to_tabs(line);
    struct csv_line row;
    if (!csv_split(line, (char)(has_blanks ? '\t' : layout->separator), &row, error))
        return false;
    if (has_blanks)
        row.separator = ' ';
    if (row.count == 0 || (!layout->has_begun && read_header(layout, &row)))
        return true;
    if (!is_quoted && may_lack_separator(layout, &row) && !split_at_blank(&row, error))
        return false;
    if (!read_block(layout, &row, block, error))
        return false;
    layout->has_begun |= could_be_hex(block->hex);
    return true;
}
