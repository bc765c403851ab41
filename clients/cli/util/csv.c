#include "util/csv.h"

#include <csv.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "util/print.h"
#include "util/words.h"

struct splitter {
    struct csv_line *line;
    char *free; /* where the next cell goes: the parser has always read beyond it */
};

static void note_row_end(int terminator, void *has_ended)
{
    (void)terminator;
    *(bool *)has_ended = true;
}

/* Which separator a file has makes no difference to where its quotes open and close. */
static enum line_verdict judge_line(const char *line, void *parser)
{
    AUTO_FREE char *text = replace_all(replace_all(xasprintf("%s\n", line), ';', ','), '\t', ',');
    bool has_ended = false;
    if (csv_parse(parser, text, strlen(text), NULL, note_row_end, &has_ended) < strlen(text))
        return LINE_IS_FOREIGN;
    return has_ended ? LINE_ENDS_RECORD : LINE_CONTINUES;
}

char *csv_complete_row(struct lines *lines, char *line)
{
    if (!strchr(line, '"'))
        return line;
    __attribute__((cleanup(csv_free))) struct csv_parser parser;
    csv_init(&parser, CSV_STRICT);
    return judge_line(line, &parser) == LINE_CONTINUES ? lines_join(lines, judge_line, &parser)
                                                       : line;
}

static char find_separator(const char *text, char expected)
{
    char first = 0;
    for (bool quoted = false; *text; text++) {
        quoted ^= *text == '"';
        if (!quoted && *text == expected)
            return expected;
        if (!quoted && !first && strchr(",;\t", *text))
            first = *text;
    }
    return (char)(first ? first : ',');
}

static void keep_cell(void *text, size_t size, void *context)
{
    struct splitter *splitter = context;
    struct csv_line *line = splitter->line;
    char *cell = text_trim(memcpy(splitter->free, text, size + 1));
    splitter->free += size + 1;
    if (line->width < MAX_CELLS) {
        line->cells[line->width] = cell;
        line->is_garbled[line->width] = !is_utf8(cell);
    }
    text_make_printable(cell);
    line->width++;
    if (*cell)
        line->count = line->width;
}

bool csv_split(char *text, char expected, struct csv_line *line, struct error *error)
{
    *line = (struct csv_line){.separator = find_separator(text, expected)};
    struct splitter splitter = {line, text};
    __attribute__((cleanup(csv_free))) struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, line->separator);
    csv_parse(&parser, text, strlen(text), keep_cell, NULL, &splitter);
    /* Only now, so that a stray quote within a cell is let through. */
    csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, keep_cell, NULL, &splitter) != 0)
        return error_set(error, "invalid_row", "a quote is not closed");
    return line->count <= MAX_CELLS ||
           error_set(error, "invalid_row", "a row may have up to %d columns", MAX_CELLS);
}

bool csv_check_encoding(const struct csv_line *line, size_t column, struct error *error)
{
    return !column || column > line->count || !line->is_garbled[column - 1] ||
           error_set(error, "invalid_row", "\"%.40s\" is not UTF-8 text; save the file as that",
                     line->cells[column - 1]);
}

size_t csv_find(const struct csv_line *line, const char *text)
{
    for (size_t i = 0; i < line->count; i++)
        if (strcasecmp(line->cells[i], text) == 0)
            return i + 1;
    return 0;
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
    if (strpbrk(shown, "\",;")) /* some spreadsheets split at semicolons */
        csv_fwrite(file, shown, strlen(shown));
    else
        fputs(shown, file);
}

char *csv_plain_text(char *cell)
{
    return cell + (cell && *cell == '\'');
}

static const json_t *find_member(const json_t *object, const char *name)
{
    const json_t *member = json_object_get(object, name);
    const char *split = strchr(name, '_');
    if (member || !split)
        return json_is_object(member) ? json_object_get(member, "value") : member;
    AUTO_FREE char *holder = xstrndup(name, split - name);
    return json_object_get(json_object_get(object, holder), split + 1);
}

void csv_write_members(FILE *file, const char *header, size_t most, const json_t *object)
{
    AUTO_FREE char *names = xstrdup(header);
    for (char *rest = names; rest && most--;) {
        const json_t *value = find_member(object, strsep(&rest, ","));
        AUTO_FREE char *list = json_is_array(value) ? joined(value, NULL, " ") : NULL;
        if (json_is_number(value))
            fprintf(file, json_is_real(value) ? "%.7g" : "%.0f", json_number_value(value));
        else if (list || json_is_string(value))
            csv_write_text(file, list ? list : json_string_value(value));
        else if (json_is_true(value))
            fputs("yes", file);
        fputs(rest && most ? "," : "\r\n", file);
    }
}
