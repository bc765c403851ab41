#include "results/row_csv.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "results/row_json.h"
#include "util/intern.h"
#include "util/print.h"
#include "util/words.h"

enum type {
    NAME, /* interned */
    TEXT, /* owned by the row */
    REAL,
    COUNT,
    FLAG, /* "yes", or empty */
    STATE,
    QUALITY,
    NOTES,
    PORTS,
    PAIRS, /* such as "op1->op1 3 (2.99 3.01); op2->flags <=4 (0 4.1) noisy" */
};

struct column {
    const char *name;
    size_t offset;
    enum type type;
    bool is_in_job;
};

#define IN_ROW(member, type) offsetof(struct row, member), type, false
#define IN_JOB(member, type) offsetof(struct job_fields, member), type, true

static const struct column table_columns[] = {
    {"index", IN_ROW(index, COUNT)},
    {"form", IN_ROW(form, NAME)},
    {"extension", IN_ROW(extension, NAME)},
    {"class", IN_ROW(class, COUNT)},
    {"latency", IN_ROW(latency.value, REAL)},
    {"latency_upper_bound", IN_ROW(latency.upper_bound, FLAG)},
    {"inverse_throughput", IN_ROW(throughput.value, REAL)},
    {"inverse_throughput_upper_bound", IN_ROW(throughput.upper_bound, FLAG)},
    {"uops", IN_ROW(uops.value, REAL)},
    {"ports", IN_ROW(ports.name, PORTS)},
    {"ports_uncertain", IN_ROW(ports.uncertain, FLAG)},
    {"state", IN_ROW(state, STATE)},
    {"quality", IN_ROW(quality, QUALITY)},
    {"note", IN_ROW(notes, NOTES)},
    {"latencies", IN_ROW(pairs, PAIRS)},
    {"latency_low", IN_ROW(latency.low, REAL)},
    {"latency_high", IN_ROW(latency.high, REAL)},
    {"latency_source", IN_ROW(latency.source, NAME)},
    {"latency_quality", IN_ROW(latency.quality, QUALITY)},
    {"latency_unavailable", IN_ROW(latency.unavailable, NAME)},
    {"inverse_throughput_low", IN_ROW(throughput.low, REAL)},
    {"inverse_throughput_high", IN_ROW(throughput.high, REAL)},
    {"inverse_throughput_source", IN_ROW(throughput.source, NAME)},
    {"inverse_throughput_quality", IN_ROW(throughput.quality, QUALITY)},
    {"inverse_throughput_unavailable", IN_ROW(throughput.unavailable, NAME)},
    {"uops_low", IN_ROW(uops.low, REAL)},
    {"uops_high", IN_ROW(uops.high, REAL)},
    {"uops_source", IN_ROW(uops.source, NAME)},
    {"uops_quality", IN_ROW(uops.quality, QUALITY)},
    {"uops_unavailable", IN_ROW(uops.unavailable, NAME)},
    {"ports_source", IN_ROW(ports.source, NAME)},
    {"ports_quality", IN_ROW(ports.quality, QUALITY)},
    {"ports_unavailable", IN_ROW(ports.unavailable, NAME)},
    {"mnemonic", IN_ROW(mnemonic, NAME)},
    {"microcode", IN_ROW(host.microcode, NAME)},
    {"cpu", IN_ROW(host.cpu, NAME)},
    {"mapping", IN_ROW(host.mapping, NAME)},
    {"shard", IN_ROW(shard.number, COUNT)},
    {"shards", IN_ROW(shard.count, COUNT)},
    {"items", IN_ROW(shard.total_items, COUNT)},
    {"digest", IN_ROW(shard.digest, NAME)},
    {0},
};

/* What is read of a batch, besides the columns that it shares with a table. */
static const struct column batch_columns[] = {
    {"label", IN_JOB(label, TEXT)},
    {"hex", IN_JOB(hex, TEXT)},
    {"instruction", IN_ROW(form, NAME)},
    {"cycles", IN_JOB(cycles.value, REAL)},
    {"low", IN_JOB(cycles.low, REAL)},
    {"high", IN_JOB(cycles.high, REAL)},
    {"source", IN_JOB(cycles.source, NAME)},
    {"error", IN_JOB(error, NAME)},
    {0},
};

static const struct column *find_column(const struct column *column, const char *name)
{
    while (column->name && strcasecmp(column->name, name) != 0)
        column++;
    return column->name ? column : NULL;
}

bool row_csv_read_header(const struct csv_line *line, struct csv_layout *layout)
{
    bool is_table = csv_find(line, "form");
    bool names_jobs = csv_find(line, "hex") || csv_find(line, "series"); /* a sweep has series */
    if (!csv_find(line, "state") || !(is_table || (names_jobs && csv_find(line, "cycles"))))
        return false;
    *layout = (struct csv_layout){{0}, line->count, line->separator, !is_table};
    for (size_t i = 0; i < line->count; i++) {
        const char *name = replace_all(line->cells[i], ' ', '_');
        const struct column *own = is_table ? NULL : find_column(batch_columns, name);
        layout->columns[i] = own ? own : find_column(table_columns, name);
    }
    return true;
}

/* No figure has a thousands separator, so a comma is a spreadsheet's decimal point. */
static bool read_real(const char *text, double *number)
{
    AUTO_FREE char *copy = xstrdup(text);
    char *comma = strchr(copy, ','), *end;
    if (comma)
        *comma = '.';
    *number = strtod(copy, &end);
    return end != copy && !*end && fabs(*number) < 1e15;
}

static bool read_count(const char *text, size_t *count)
{
    double number;
    if (!read_real(text, &number) || number < 0 || number != floor(number))
        return false;
    *count = (size_t)number;
    return true;
}

static bool read_pair(char *text, struct pair *pair)
{
    char *words[6], *rest = NULL;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = strtok_r(i ? NULL : text, " ()", &rest);
    char *arrow = words[3] ? strstr(words[0], "->") : NULL;
    if (!arrow || words[5])
        return false;
    *arrow = '\0';
    *pair = (struct pair){intern(words[0]),
                          intern(arrow + 2),
                          {.quality = words[4] ? QUALITY_NOISY : QUALITY_TRUSTED,
                           .upper_bound = text_starts_with(words[1], "<=")}};
    return read_real(words[1] + (pair->cycles.upper_bound ? 2 : 0), &pair->cycles.value) &&
           read_real(words[2], &pair->cycles.low) && read_real(words[3], &pair->cycles.high);
}

static bool read_pairs(const char *text, struct row *row)
{
    AUTO_FREE char *copy = xstrdup(text);
    for (char *rest = copy; rest;)
        if (!read_pair(strsep(&rest, ";"), APPEND(row->pairs, row->pair_count)))
            return false;
    return true;
}

static bool read_cell(const struct column *column, const char *text, struct row *row)
{
    void *field = (column->is_in_job ? (char *)row->job : (char *)row) + column->offset;
    switch (column->type) {
    case NAME:
        return (*(const char **)field = intern(text));
    case TEXT:
        free(*(char **)field); /* a header may name a column twice */
        return (*(char **)field = xstrdup(text));
    case REAL:
        return read_real(text, field);
    case COUNT:
        return read_count(text, field);
    case FLAG:
        return (*(bool *)field = strcasecmp(text, "yes") == 0);
    case STATE:
        return (row->state = name_number(state_names, text));
    case QUALITY:
        return (*(enum quality *)field = name_number(quality_names, text));
    case NOTES:
        row_read_notes(row, text);
        return true;
    case PORTS:
        ports_read_name(&row->ports, text);
        return true;
    default:
        return read_pairs(text, row);
    }
}

bool row_from_csv(const struct csv_layout *layout, const struct csv_line *line, struct row *row,
                  struct error *error)
{
    *row = layout->is_batch ? row_empty_job() : row_empty();
    for (size_t i = 0; i < layout->count && i < line->count; i++) {
        const struct column *column = layout->columns[i];
        if (column && !csv_check_encoding(line, i + 1, error))
            return false;
        if (column && *line->cells[i] && !read_cell(column, csv_plain_text(line->cells[i]), row))
            return error_set(error, "invalid_row", "%s cannot be \"%s\"", column->name,
                             line->cells[i]);
    }
    if (row->job) {
        row->job->cycles.quality = row->quality;
        row->uops.quality = isnan(row->uops.value) ? QUALITY_UNSTATED : row->quality;
        row->job->is_prediction = row->job->cycles.source == intern("model");
    }
    return true;
}

void row_csv_write_header(FILE *file)
{
    for (const struct column *column = table_columns; column->name; column++)
        fprintf(file, "%s%s", column->name, column[1].name ? "," : "\r\n");
}

static void write_pairs(FILE *file, const struct row *row)
{
    AUTO_BUFFER struct buffer text = {0};
    for (size_t i = 0; i < row->pair_count; i++) {
        const struct figure *cycles = &row->pairs[i].cycles;
        buffer_printf(&text, "%s%s->%s %s%.7g (%.7g %.7g)%s", i ? "; " : "", row->pairs[i].from,
                      row->pairs[i].to, cycles->upper_bound ? "<=" : "", cycles->value,
                      figure_low(cycles), figure_high(cycles),
                      figure_is_trusted(cycles) ? "" : " noisy");
    }
    csv_write_text(file, buffer_text(&text));
}

/* What was not measured is empty, never 0. */
static void write_cell(FILE *file, const struct column *column, const struct row *row)
{
    const void *field = (const char *)row + column->offset;
    enum type type = column->type;
    if ((type == NAME || type == PORTS) && *(const char *const *)field)
        csv_write_text(file, *(const char *const *)field);
    else if (type == REAL && !isnan(*(const double *)field))
        fprintf(file, "%.7g", *(const double *)field);
    else if (type == COUNT && *(const size_t *)field != NO_NUMBER)
        fprintf(file, "%zu", *(const size_t *)field);
    else if (type == FLAG && *(const bool *)field)
        fputs("yes", file);
    else if (type == STATE)
        fputs(state_names[row->state], file);
    else if (type == QUALITY)
        fputs(quality_names[*(const enum quality *)field], file);
    else if (type == NOTES && row->note_count)
        csv_write_text(file, row_note(row));
    else if (type == PAIRS)
        write_pairs(file, row);
}

void row_to_csv(FILE *file, const struct row *row)
{
    for (const struct column *column = table_columns; column->name; column++) {
        write_cell(file, column, row);
        fputs(column[1].name ? "," : "\r\n", file);
    }
}
