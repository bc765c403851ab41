#include "table/cells.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "table/rows.h"
#include "util/print.h"

enum kind {
    TEXT,
    NUMBER,
    FLAG,  /* "yes", or empty */
    PAIRS, /* such as "op1->op1 3 (2.99 3.01); op2->flags <=4 (0 4.1) noisy" */
};

struct column {
    const char *name;
    const char *holder, *key; /* the holder is NULL for the row itself */
    enum kind kind;
};

#define OWN(name, kind)        \
    {                          \
        name, NULL, name, kind \
    }
#define DETAIL(holder, key, kind)         \
    {                                     \
        holder "_" key, holder, key, kind \
    }
#define INTERVAL(holder) DETAIL(holder, "low", NUMBER), DETAIL(holder, "high", NUMBER)
#define VERDICT(holder)                                              \
    DETAIL(holder, "source", TEXT), DETAIL(holder, "quality", TEXT), \
    {                                                                \
        holder "_unavailable", "unavailable", holder, TEXT           \
    }

static const struct column form_columns[] = {
    OWN("form", TEXT),
    OWN("extension", TEXT),
    OWN("class", NUMBER),
    {"latency", "latency", "value", NUMBER},
    DETAIL("latency", "upper_bound", FLAG),
    {"inverse_throughput", "inverse_throughput", "value", NUMBER},
    DETAIL("inverse_throughput", "upper_bound", FLAG),
    {"uops", "uops", "value", NUMBER},
    {"ports", "ports", "value", TEXT},
    DETAIL("ports", "uncertain", FLAG),
    OWN("state", TEXT),
    OWN("quality", TEXT),
    OWN("note", TEXT),
    OWN("latencies", PAIRS),
    INTERVAL("latency"),
    VERDICT("latency"),
    INTERVAL("inverse_throughput"),
    VERDICT("inverse_throughput"),
    INTERVAL("uops"),
    VERDICT("uops"),
    VERDICT("ports"),
    OWN("mnemonic", TEXT),
    {"microcode", "host", "microcode", TEXT},
};

/* Those that every report has. */
static const struct column report_columns[] = {
    OWN("index", NUMBER),
    {"cpu", "host", "cpu", TEXT},
    {"mapping", "host", "mapping", TEXT},
    {"shard", "run", "shard", NUMBER},
    {"shards", "run", "shards", NUMBER},
    {"items", "run", "items", NUMBER},
    {"digest", "run", "digest", TEXT},
};

static void write_pairs(FILE *file, const json_t *pairs)
{
    AUTO_BUFFER struct buffer text = {0};
    size_t i;
    json_t *pair;
    json_array_foreach (pairs, i, pair) {
        buffer_printf(
            &text, "%s%s->%s %s%.7g (%.7g %.7g)%s", i ? "; " : "", json_text(pair, "from", ""),
            json_text(pair, "to", ""), is_upper_bound(pair) ? "<=" : "", number_in(pair, "value"),
            number_in(pair, "low"), number_in(pair, "high"), is_doubtful(pair) ? " noisy" : "");
    }
    report_text(file, buffer_text(&text));
}

static void write_form_cells(FILE *file, const json_t *row)
{
    for (size_t i = 0; i < COUNT_OF(form_columns); i++) {
        const struct column *column = &form_columns[i];
        const json_t *holder = column->holder ? json_object_get(row, column->holder) : row;
        if (column->kind == NUMBER)
            report_number(file, holder, column->key);
        else if (column->kind == PAIRS)
            write_pairs(file, json_object_get(holder, column->key));
        else if (column->kind == FLAG)
            report_text(file, json_is_true(json_object_get(holder, column->key)) ? "yes" : "");
        else
            report_text(file, json_text(holder, column->key, ""));
    }
}

const struct columns *table_columns(void)
{
    static struct buffer names;
    static struct columns columns = {.write = write_form_cells};
    for (size_t i = 0; !columns.names && i < COUNT_OF(form_columns); i++)
        buffer_printf(&names, "%s%s", i ? "," : "", form_columns[i].name);
    columns.names = names.data;
    return &columns;
}

void cells_write_table(FILE *file, const json_t *rows)
{
    struct report report = {REPORT_CSV, .columns = table_columns()};
    report_begin(file, &report);
    for (size_t i = 0; i < json_array_size(rows); i++)
        report_job(file, &report, json_array_get(rows, i));
}

/* A side is a figure, ports, or a word. */
static void write_side(FILE *file, const json_t *side)
{
    const char *text =
        json_is_string(side) ? json_string_value(side) : json_text(side, "value", NULL);
    if (text)
        report_text(file, text);
    else
        report_number(file, side, "value");
    report_number(file, side, "low");
    report_number(file, side, "high");
    report_text(file, is_upper_bound(side) ? "yes" : "");
}

void cells_write_differences(FILE *file, const json_t *rows)
{
    fputs("form,what,a,a_low,a_high,a_upper_bound,b,b_low,b_high,b_upper_bound,ratio\r\n", file);
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        csv_write_text(file, json_text(row, "form", ""));
        report_text(file, json_text(row, "what", ""));
        write_side(file, json_object_get(row, "a"));
        write_side(file, json_object_get(row, "b"));
        report_number(file, row, "ratio");
        fputs("\r\n", file);
    }
}

/* No figure has a thousands separator, so a comma is a spreadsheet's decimal point. */
json_t *cells_read_number(char *text)
{
    char *comma = strchr(text, ','), *end;
    if (comma)
        *comma = '.';
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= 0 && number < 1e15))
        return NULL;
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *read_pair(char *text)
{
    char *words[6], *rest = NULL;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = strtok_r(i ? NULL : text, " ()", &rest);
    char *arrow = words[3] ? strstr(words[0], "->") : NULL;
    if (!arrow || words[5])
        return NULL;
    *arrow = '\0';
    bool is_bound = text_starts_with(words[1], "<=");
    return json_pack("{ss ss so so so ss sb}", "from", words[0], "to", arrow + 2, "value",
                     cells_read_number(words[1] + (is_bound ? 2 : 0)), "low",
                     cells_read_number(words[2]), "high", cells_read_number(words[3]), "quality",
                     words[4] ? "noisy" : "trusted", "upper_bound", is_bound);
}

static json_t *read_pairs(char *text)
{
    AUTO_JSON json_t *pairs = json_array();
    while (text)
        if (json_array_append_new(pairs, read_pair(strsep(&text, ";"))) < 0)
            return NULL;
    return TAKE(pairs);
}

static json_t *read_cell(enum kind kind, const char *text)
{
    AUTO_FREE char *copy = xstrdup(text + (*text == '\''));
    if (kind == FLAG)
        return strcasecmp(copy, "yes") == 0 ? json_true() : NULL;
    return kind == NUMBER  ? cells_read_number(copy)
           : kind == PAIRS ? read_pairs(copy)
                           : json_string(copy);
}

static const struct column *find_column(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(form_columns); i++)
        if (strcasecmp(name, form_columns[i].name) == 0)
            return &form_columns[i];
    for (size_t i = 0; i < COUNT_OF(report_columns); i++)
        if (strcasecmp(name, report_columns[i].name) == 0)
            return &report_columns[i];
    return NULL;
}

json_t *cells_read(const struct row *names, const struct row *cells, struct error *error)
{
    AUTO_JSON json_t *row = row_new(NULL);
    for (size_t i = 0; i < names->count && i < cells->count; i++) {
        const struct column *column = find_column(names->cells[i]);
        if (!column || !*cells->cells[i])
            continue;
        if (column->holder && !json_is_object(json_object_get(row, column->holder)))
            json_object_set_new(row, column->holder, json_object());
        json_t *holder = column->holder ? json_object_get(row, column->holder) : row;
        if (json_object_set_new(holder, column->key, read_cell(column->kind, cells->cells[i])) <
            0) {
            error_set(error, "invalid_row", "%s cannot be \"%s\"", column->name, cells->cells[i]);
            return NULL;
        }
    }
    return TAKE(row);
}
