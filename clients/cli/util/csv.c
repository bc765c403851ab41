#include "util/csv.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static char find_separator(const char *line)
{
    for (bool quoted = false; *line; line++) {
        quoted ^= *line == '"';
        if (!quoted && strchr(",;\t", *line))
            return *line;
    }
    return ',';
}

/* Unquotes the cell at `*rest` in place, and moves on to the next, or to NULL. Returns NULL if a
 * quote is left open. */
static char *take_cell(char **rest, char separator)
{
    char *cell = *rest, *from = cell + strspn(cell, " "), *to = cell;
    bool quoted = *from == '"';
    for (from += quoted; *from && (quoted || *from != separator); from++) {
        if (quoted && *from == '"' && from[1] != '"') {
            quoted = false;
        } else {
            from += quoted && *from == '"';
            *to++ = *from;
        }
    }
    *rest = *from ? from + 1 : NULL;
    *to = '\0';
    return quoted ? NULL : text_trim(cell);
}

bool csv_split(char *line, struct row *row, struct error *error)
{
    char separator = find_separator(line);
    row->count = 0;
    for (size_t i = 0; line; i++) {
        char *cell = take_cell(&line, separator);
        if (!cell)
            return error_set(error, "invalid_row", "a quote is not closed");
        if (i < MAX_CELLS)
            row->cells[i] = cell;
        else if (*cell)
            return error_set(error, "invalid_row", "a row may have up to %d columns", MAX_CELLS);
        if (*cell)
            row->count = i + 1;
    }
    return true;
}

bool csv_has_cell(const struct row *row, const char *text)
{
    for (size_t i = 0; i < row->count; i++)
        if (strcasecmp(row->cells[i], text) == 0)
            return true;
    return false;
}

/* A formula, or what would be read as a number, a date, a time or a truth value. */
static bool would_be_interpreted(const char *text)
{
    text += strspn(text, " ");
    bool numeric = !text[strspn(text, "0123456789.,eE+-/:%$() ")] && strpbrk(text, "0123456789");
    return numeric || (*text && strchr("=+-@'", *text)) || strcasecmp(text, "true") == 0 ||
           strcasecmp(text, "false") == 0;
}

void csv_write_text(FILE *file, const char *text)
{
    AUTO_FREE char *cell = xasprintf("'%s", text);
    text_make_printable(cell);
    const char *shown = cell + !would_be_interpreted(cell + 1);
    /* Semicolons too, at which some spreadsheets split. */
    bool quoted = strpbrk(shown, "\",;");
    if (quoted)
        fputc('"', file);
    for (; *shown; shown++) {
        if (*shown == '"')
            fputc('"', file);
        fputc(*shown, file);
    }
    if (quoted)
        fputc('"', file);
}
