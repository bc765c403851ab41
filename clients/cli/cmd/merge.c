/* uop merge. Every line is checked, and copied to a temporary file, before any is written. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "batch/result_reader.h"
#include "cmd/commands.h"
#include "table/cells.h"
#include "util/tempfile.h"

enum {
    MOST_NAMED = 10 /* ranges in a message */
};

struct slot {
    off_t offset;   /* of the item's line in the scratch file */
    unsigned count; /* of its results */
    size_t columns; /* of its shard, in CSV */
};

struct merge {
    const struct arguments *arguments;
    const char *first_file; /* the first with a result, which the others must match */
    struct run run;
    enum report_format format;
    bool is_table;
    char *header; /* the shards' longest */
    size_t columns;
    FILE *lines;
    struct slot *slots; /* by index */
    json_t *cpus;       /* by name, a file that has it */
};

/* Newer versions add columns at the end, so one header may continue the other. */
static bool adopt_header(struct merge *merge, const struct result_reader *reader)
{
    if (reader->format != merge->format || !reader->header)
        return reader->format == merge->format;
    if (!text_starts_with(reader->header, merge->header))
        return text_starts_with(merge->header, reader->header);
    free(merge->header);
    merge->header = xstrdup(reader->header);
    merge->columns = reader->names.count;
    return true;
}

static bool check_match(struct merge *merge, const char *path, const struct result_reader *reader,
                        const struct run *run)
{
    if (!merge->slots) {
        merge->first_file = path;
        merge->run = *run;
        merge->format = reader->format;
        merge->header = xstrdup("");
        merge->slots = xcalloc(run->items, sizeof *merge->slots);
    }
    const char *difference = NULL;
    if (strcmp(run->digest, merge->run.digest) != 0 || run->items != merge->run.items)
        difference = "inputs or options";
    else if (run->shards != merge->run.shards)
        difference = "number of shards";
    else if (!adopt_header(merge, reader))
        difference = "format or columns";
    if (difference)
        log_error("%s and %s differ in their %s; merge the shards of one run", merge->first_file,
                  path, difference);
    return !difference;
}

static void keep(struct merge *merge, const char *path, const struct result_reader *reader,
                 const struct record *record)
{
    if (record->ending == ENDING_CANCELLED)
        return;
    merge->is_table = record->is_form;
    merge->slots[record->index].offset = ftello(merge->lines);
    merge->slots[record->index].count++;
    merge->slots[record->index].columns = reader->names.count;
    fprintf(merge->lines, "%s\n", record->line);
    if (*record->cpu && !json_object_get(merge->cpus, record->cpu))
        json_object_set_new_nocheck(merge->cpus, record->cpu, json_string_nocheck(path));
}

static enum exit_status read_shard(struct merge *merge, const char *path)
{
    if (report_would_replace(report_path(merge->arguments), path))
        return EXIT_USAGE;
    AUTO_FILE FILE *file = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "re");
    if (!file)
        return usage_error("cannot read %s: %s", path, strerror(errno));
    __attribute__((cleanup(result_reader_free))) struct result_reader reader = {.lines.file = file};
    for (struct record record; result_reader_next(&reader, &record);
         keep(merge, path, &reader, &record))
        if (!check_match(merge, path, &reader, &record.run))
            return EXIT_JOB_FAILED;
    if (reader.is_torn)
        log_warning("%s, line %d: left out, as it is unfinished", path, reader.bad_line);
    else if (reader.lines.fault)
        return usage_error("cannot read %s: %s", path, reader.lines.fault);
    else if (reader.bad_line)
        return usage_error("%s, line %d: this is not a result of 'uop batch'", path,
                           reader.bad_line);
    return EXIT_DONE;
}

/* Such as "items 1, 4-5". The caller frees it. */
static char *name_marked(const char *noun, const bool *marks, size_t size)
{
    AUTO_BUFFER struct buffer list = {0};
    size_t count = 0, ranges = 0;
    for (size_t i = 0; i < size; i++) {
        bool starts = marks[i] && (i == 0 || !marks[i - 1]);
        bool ends = marks[i] && (i + 1 == size || !marks[i + 1]);
        count += marks[i];
        ranges += starts;
        if ((starts || ends) && ranges <= MOST_NAMED)
            buffer_printf(&list, "%s%zu", !starts ? "-" : list.size ? ", " : "", i);
    }
    return xasprintf("%s%s %s%s", noun, count == 1 ? "" : "s", buffer_text(&list),
                     ranges > MOST_NAMED ? ", ..." : "");
}

/* Names the items that are doubled, or else those that are missing. Returns whether any is. */
static bool report_items(const struct merge *merge, bool doubled)
{
    const struct run *run = &merge->run;
    AUTO_FREE bool *items = xcalloc(run->items, sizeof *items);
    AUTO_FREE bool *shards = xcalloc(run->shards, sizeof *shards);
    size_t count = 0;
    for (size_t i = 0; i < run->items; i++) {
        items[i] = doubled ? merge->slots[i].count > 1 : merge->slots[i].count == 0;
        shards[i % run->shards] |= items[i];
        count += items[i];
    }
    AUTO_FREE char *item_names = name_marked("item", items, run->items);
    AUTO_FREE char *shard_names = name_marked("shard", shards, run->shards);
    if (count)
        log_error("%zu of %zu items %s %s, from %s of %zu: %s; %s", count, run->items,
                  count == 1 ? "is" : "are", doubled ? "doubled" : "missing", shard_names,
                  run->shards, item_names,
                  doubled ? "give each shard once" : "run or resume those shards");
    return count;
}

static bool check_cpus(const struct merge *merge)
{
    if (json_object_size(merge->cpus) < 2 || merge->arguments->mix_cpus)
        return true;
    log_error("the results are from different CPUs; add --mix-cpus to merge them all the same:");
    const char *cpu;
    json_t *file;
    json_object_foreach (merge->cpus, cpu, file) {
        log_error("  %s in %s", cpu, json_string_value(file));
    }
    return false;
}

static void write_lines(struct merge *merge, FILE *output, const struct report *report)
{
    AUTO_FREE char *line = NULL;
    size_t capacity = 0;
    if (merge->format == REPORT_CSV)
        fprintf(output, "%s\r\n", merge->header);
    else
        report_begin(output, report);
    tempfile_rewind(merge->lines);
    for (size_t i = 0; i < merge->run.items; i++) {
        if (!merge->slots[i].count)
            continue;
        fseeko(merge->lines, merge->slots[i].offset, SEEK_SET);
        ssize_t size = getline(&line, &capacity, merge->lines);
        if (size < 1)
            log_fatal("cannot read a temporary file back");
        if (report->format == merge->format) {
            fprintf(output, "%.*s", (int)size - 1, line);
            for (size_t column = merge->slots[i].columns; column < merge->columns; column++)
                fputc(',', output);
            fputs(report_line_end(report->format), output);
        } else {
            AUTO_JSON json_t *job = json_loads(line, 0, NULL);
            report_job(output, report, job);
        }
    }
}

static enum exit_status write_merged(struct merge *merge, struct report *report)
{
    const struct arguments *arguments = merge->arguments;
    const char *path = report_path(arguments);
    if (merge->format == REPORT_CSV && report->format != REPORT_CSV &&
        (arguments->format || arguments->json || (path && text_ends_with(path, ".jsonl"))))
        return usage_error("CSV shards hold too little to become JSON Lines; merge them to CSV");
    if (merge->is_table)
        report->columns = table_columns();
    if (merge->format == REPORT_CSV)
        report->format = REPORT_CSV;
    bool doubled = report_items(merge, true), missing = report_items(merge, false);
    if (!check_cpus(merge) || doubled || (missing && !arguments->allow_missing))
        return EXIT_JOB_FAILED;
    FILE *output = report_open(path);
    if (!output)
        return EXIT_USAGE;
    write_lines(merge, output, report);
    return report_close(output, path) ? EXIT_DONE : EXIT_JOB_FAILED;
}

enum exit_status command_merge(struct client *client, char **operands)
{
    if (!operands[0])
        return usage_error("give the shards' outputs, as in: uop merge shard-*.jsonl");
    struct merge merge = {
        .arguments = client->arguments, .lines = tempfile_open(), .cpus = json_object()};
    struct report report = {.columns = &batch_columns};
    enum exit_status status = report_choose_format(client->arguments, &report.format);
    for (; *operands && status == EXIT_DONE; operands++)
        status = read_shard(&merge, *operands);
    if (status == EXIT_DONE && !merge.slots) {
        log_error("the files hold no results; run or resume the shards");
        status = EXIT_JOB_FAILED;
    }
    if (status == EXIT_DONE)
        status = write_merged(&merge, &report);
    file_close(&merge.lines);
    free(merge.header);
    free(merge.slots);
    json_decref(merge.cpus);
    return status;
}
