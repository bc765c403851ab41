#include "table/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/form_pattern.h"
#include "base/memory.h"
#include "results/reader.h"
#include "results/row_json.h"
#include "util/intern.h"
#include "util/tempfile.h"

#define NOT_A_TABLE "this is not a table that 'uop table' saved as jsonl, csv or html"

static const struct heading headings[] = {
    {"class", "class", SHOWN_RIGHT},
    {"form", "form", SHOWN_LEFT},
    {"extension", "extension", SHOWN_LEFT},
    {"latency", "latency", SHOWN_RIGHT},
    {"inverse_throughput", "1/throughput", SHOWN_RIGHT},
    {"uops", "uops", SHOWN_RIGHT},
    {"ports", "ports", SHOWN_LEFT},
    {"latencies", "other latencies", SHOWN_IN_PAGE},
    {"note", "note", SHOWN_LEFT},
    {0},
};

static bool is_chosen(const struct row *row, char **patterns)
{
    for (char **text = patterns; *text; text++) {
        struct form_pattern pattern = form_pattern_read(*text);
        if (form_pattern_matches(&pattern, row->form, row->mnemonic, row->extension))
            return true;
    }
    return !*patterns;
}

static int by_form(const void *a, const void *b)
{
    return strcmp(((const struct row *)a)->form, ((const struct row *)b)->form);
}

static enum exit_status sort_rows(struct rows *table, const char *name)
{
    if (table->count)
        qsort(table->items, table->count, sizeof *table->items, by_form);
    for (size_t i = 1; i < table->count; i++) {
        const struct row *a = &table->items[i - 1], *b = a + 1;
        if (a->form == b->form)
            return usage_error(
                "%s, line %d: %s has a row already; keep one, or compare two tables with --diff",
                name, a->line > b->line ? a->line : b->line, a->form);
    }
    return EXIT_DONE;
}

enum exit_status table_read(FILE *file, const char *name, char **patterns, struct rows *table)
{
    AUTO_READER struct reader reader = {.lines.file = file};
    while (reader_next(&reader)) {
        if (reader.row.job)
            return usage_error("%s, line %d: " NOT_A_TABLE, name, reader.row.line);
        reader.row.class = NO_NUMBER; /* it holds only among the rows that were clustered */
        if (is_chosen(&reader.row, patterns))
            rows_add(table, row_take(&reader.row));
    }
    enum exit_status status = reader_status(&reader, name, NOT_A_TABLE);
    if (status == EXIT_DONE && !reader.row_count)
        return usage_error("%s holds no rows; " NOT_A_TABLE, name);
    return status == EXIT_DONE ? sort_rows(table, name) : status;
}

enum exit_status table_load(const char *path, char **patterns, struct rows *table)
{
    AUTO_FILE FILE *file = reader_open_file(path);
    return file ? table_read(file, path, patterns, table) : EXIT_USAGE;
}

struct row *table_find(const struct rows *table, const char *form)
{
    struct row key = {.form = form};
    return table->count ? bsearch(&key, table->items, table->count, sizeof key, by_form) : NULL;
}

static json_t *to_json(const void *rows, size_t index)
{
    return row_to_json((const struct row *)rows + index);
}

static void write_csv(FILE *file, const struct view *view)
{
    row_csv_write_header(file);
    for (size_t i = 0; i < view->count; i++)
        row_to_csv(file, (const struct row *)view->items + i);
}

static void to_cells(const void *rows, size_t index, struct text_line *line)
{
    const struct row *row = (const struct row *)rows + index;
    line_add_text(line, row->class == NO_NUMBER ? NULL : intern_printf("%zu", row->class));
    line_add_text(line, row->form);
    line_add_text(line, row->extension);
    line_add_figure(line, &row->latency);
    line_add_figure(line, &row->throughput);
    line_add_figure(line, &row->uops);
    line_add_ports(line, &row->ports);
    line_add_text(line, row_note(row));
}

/* Gives the reason for each column that was asked for, and that no form could fill. */
static void explain_empty_columns(struct view *view, const struct rows *table)
{
    struct {
        const char *title, *reason;
        bool is_filled;
    } columns[] = {
        {.title = "latency"}, {.title = "1/throughput"}, {.title = "uops"}, {.title = "ports"}};
    for (size_t i = table->count; i--;) {
        const struct row *row = &table->items[i];
        const struct figure *figures[] = {&row->latency, &row->throughput, &row->uops, NULL};
        for (size_t j = 0; j < COUNT_OF(columns); j++) {
            const char *reason = figures[j] ? figures[j]->unavailable : row->ports.unavailable;
            columns[j].reason = reason ? reason : columns[j].reason;
            columns[j].is_filled |= figures[j] ? !isnan(figures[j]->value) : !!row->ports.name;
        }
    }
    for (size_t j = 0; j < COUNT_OF(columns); j++)
        if (columns[j].reason && !columns[j].is_filled)
            view_add_sentence(view, "unavailable: %s (%s)", columns[j].title, columns[j].reason);
}

struct view table_view(const struct rows *table)
{
    struct view view = {
        "Instruction timings", headings,           rows_name_hosts(table), .items = table->items,
        .count = table->count, .to_json = to_json, .write_csv = write_csv, .to_cells = to_cells,
        .is_grouped = true};
    size_t noisy = 0, states[STATE_RUNNING + 1] = {0};
    for (size_t i = 0; i < table->count; i++) {
        states[table->items[i].state]++;
        noisy += table->items[i].quality == QUALITY_NOISY;
    }
    view_add_sentence(&view, "%zu form%s: %zu measured, %zu of them noisy; %zu failed; %zu skipped",
                      table->count, table->count == 1 ? "" : "s", states[STATE_DONE], noisy,
                      states[STATE_FAILED], states[STATE_SKIPPED]);
    explain_empty_columns(&view, table);
    return view;
}
