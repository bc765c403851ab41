#include "table/view.h"

#include <stdarg.h>
#include <string.h>

#include "base/memory.h"
#include "results/output.h"
#include "results/reader.h"
#include "util/columns.h"
#include "util/print.h"

enum {
    MAX_COLUMNS = 12,
    WIDEST_COLUMN = 48,
};

/* page.html, by way of page_text.S. */
extern const char page_text[];

/* Leaves the format alone unless the name is known. */
static bool read_format(const char *name, enum view_format *format)
{
    static const char *const names[] = {"", "text", "csv", "jsonl", "html", "txt", "htm", NULL};
    static const enum view_format formats[] = {VIEW_TEXT, VIEW_CSV,  VIEW_JSON_LINES,
                                               VIEW_HTML, VIEW_TEXT, VIEW_HTML};
    unsigned number = name_number(names, name);
    *format = number ? formats[number - 1] : *format;
    return number;
}

enum exit_status view_choose_format(const struct output_options *options, enum view_format *format)
{
    const char *path = output_path(options), *dot = path ? strrchr(path, '.') : NULL;
    *format = path || options->json ? VIEW_JSON_LINES : VIEW_TEXT;
    if (dot && !options->json)
        read_format(dot + 1, format);
    if (options->format && !read_format(options->format, format))
        return usage_error("--format takes text, csv, jsonl or html, for a table exegesis, and for "
                           "an audit tablegen; not \"%s\"",
                           options->format);
    if (options->json && *format != VIEW_JSON_LINES)
        return usage_error("--json and --format %s each name a format; give one", options->format);
    return EXIT_DONE;
}

void view_add_sentence(struct view *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *sentence = format_printable(format, arguments);
    va_end(arguments);
    json_array_append_new(view->summary, json_string(sentence));
}

/* Every cell ends with a mark of doubt or a space, so that digits line up. */
static char mark_doubt(struct text_line *line, enum quality quality, bool is_uncertain)
{
    bool is_noisy = quality != QUALITY_TRUSTED;
    line->has_noise |= is_noisy;
    line->has_uncertainty |= is_uncertain && !is_noisy;
    return is_noisy ? '~' : is_uncertain ? '?' : ' ';
}

void line_add_text(struct text_line *line, const char *text)
{
    add_cell(line->cells, "%s ", text ? text : "");
}

void line_add_figure(struct text_line *line, const struct figure *figure)
{
    line->has_bound |= figure->upper_bound;
    if (isnan(figure->value))
        line_add_text(line, NULL);
    else
        add_cell(line->cells, "%s%.*f%c", figure->upper_bound ? "<=" : "",
                 decimals_for(figure->value), figure->value,
                 mark_doubt(line, figure->quality, false));
}

void line_add_ports(struct text_line *line, const struct ports *ports)
{
    if (ports->name)
        add_cell(line->cells, "%s%c", ports->name,
                 mark_doubt(line, ports->quality, ports->uncertain));
    else
        line_add_text(line, NULL);
}

/* Line 0 has the titles. `unused` has a bit for each column to leave out. */
static const json_t *make_line(const struct view *view, size_t number, unsigned unused,
                               struct text_line *line)
{
    json_array_clear(line->cells);
    if (number)
        view->to_cells(view->items, number - 1, line);
    for (const struct heading *heading = view->headings; !number && heading->key; heading++)
        if (heading->shown != SHOWN_IN_PAGE)
            line_add_text(line, heading->title);
    for (size_t column = MAX_COLUMNS; column--;)
        if (unused >> column & 1)
            json_array_remove(line->cells, column);
    return line->cells;
}

static unsigned find_unused(const struct view *view, size_t count, struct text_line *line)
{
    unsigned unused = ~0U;
    for (size_t number = 1; number <= count; number++) {
        const json_t *cells = make_line(view, number, 0, line);
        for (size_t column = 0; column < json_array_size(cells); column++)
            if (strcmp(cell_at(cells, column), " ") != 0)
                unused &= ~(1U << column);
    }
    return unused;
}

static void choose_alignment(const struct heading *heading, unsigned unused, char *alignment)
{
    for (; heading->key; unused >>= heading++->shown != SHOWN_IN_PAGE)
        if (heading->shown != SHOWN_IN_PAGE && !(unused & 1))
            *alignment++ = heading->shown == SHOWN_RIGHT ? 'r' : 'l';
}

static void write_columns(FILE *file, const struct view *view)
{
    size_t count = view->count - view->count_in_summary;
    if (!count)
        return;
    AUTO_JSON json_t *cells = json_array(), *group = NULL;
    struct text_line line = {.cells = cells};
    unsigned unused = find_unused(view, count, &line);
    char alignment[MAX_COLUMNS + 1] = "";
    choose_alignment(view->headings, unused, alignment);
    AUTO_COLUMNS struct column_layout columns = {alignment, 1, .max_width = WIDEST_COLUMN};
    for (size_t number = 0; number <= count; number++)
        columns_widen(&columns, make_line(view, number, unused, &line));
    for (size_t number = 0; number <= count; number++) {
        json_t *first = json_array_get(make_line(view, number, unused, &line), 0);
        if (view->is_grouped && number > 1 && !(unused & 1) && !json_equal(first, group))
            fputc('\n', file);
        json_decref(group);
        group = json_incref(first);
        columns_print_row(file, &columns, cells);
    }
    fprintf(file, "\nTimes are in cycles%s%s%s.\n", line.has_bound ? "; <= is an upper bound" : "",
            line.has_noise ? "; ~ is noisy" : "", line.has_uncertainty ? "; ? is uncertain" : "");
}

/* Only a '<' could end the script that holds it. */
void write_script_line(FILE *file, const json_t *document)
{
    AUTO_FREE char *line = json_dumps(document, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_DIGITS);
    for (char *rest = line; rest;) {
        fputs(strsep(&rest, "<"), file);
        fputs(rest ? "\\u003c" : "\n", file);
    }
}

/* Returns a new list of the columns that any row fills. */
static json_t *write_page_rows(FILE *file, const struct view *view)
{
    bool is_used[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < view->count; i++) {
        AUTO_JSON json_t *row = view->to_json(view->items, i);
        write_script_line(file, row);
        for (size_t column = 0; view->headings[column].key; column++) {
            const json_t *cell = json_object_get(row, view->headings[column].key);
            is_used[column] |=
                json_is_array(cell) ? json_array_size(cell) : cell && !json_is_null(cell);
        }
    }
    json_t *columns = json_array();
    for (const struct heading *heading = view->headings; heading->key; heading++)
        if (is_used[heading - view->headings])
            json_array_append_new(columns, json_pack("{ss ss sb}", "key", heading->key, "title",
                                                     heading->title, "right",
                                                     heading->shown == SHOWN_RIGHT));
    return columns;
}

static void write_page(FILE *file, const struct view *view)
{
    static const char data_mark[] = "<!-- data -->";
    const char *mark = strstr(page_text, data_mark);
    fprintf(file, "%.*s" PAGE_ROWS_TAG "\n", (int)(mark - page_text), page_text);
    AUTO_JSON json_t *description =
        json_pack("{ss sO so sO*}", "title", view->title, "summary", view->summary, "columns",
                  write_page_rows(file, view), "addition", view->addition_data);
    fputs("</script>\n<script id=\"view\" type=\"application/json\">\n", file);
    write_script_line(file, description);
    fprintf(file, "</script>%s%s</html>\n", mark + strlen(data_mark),
            view->addition ? view->addition : "");
}

static void write_documents(FILE *file, const struct view *view, bool as_csv)
{
    if (as_csv)
        fprintf(file, "%s\r\n", view->csv_header);
    for (size_t i = 0; i < view->count; i++) {
        AUTO_JSON json_t *document = view->to_json(view->items, i);
        if (as_csv)
            csv_write_members(file, view->csv_header, SIZE_MAX, document);
        else
            output_json_line(file, document);
    }
}

enum exit_status view_write(const struct view *view, enum view_format format, const char *path)
{
    FILE *file = output_open(path);
    if (!file)
        return EXIT_USAGE;
    if (format == VIEW_TEXT)
        (view->write_text ? view->write_text : write_columns)(file, view);
    else if (format == VIEW_HTML)
        write_page(file, view);
    else if (format == VIEW_CSV && view->write_csv)
        view->write_csv(file, view);
    else
        write_documents(file, view, format == VIEW_CSV);
    for (size_t i = 0; format == VIEW_TEXT && i < json_array_size(view->summary); i++)
        print_line_to(file, "%s", cell_at(view->summary, i));
    if (!output_close(file, path))
        return EXIT_JOB_FAILED;
    for (size_t i = 0; (path || format != VIEW_TEXT) && i < json_array_size(view->summary); i++)
        log_info("%s", cell_at(view->summary, i));
    return EXIT_DONE;
}

void view_free(struct view *view)
{
    json_decref(view->summary);
    json_decref(view->addition_data);
}
