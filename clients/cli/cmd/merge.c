/* uop merge. Every line is checked, and copied to a temporary file, before any is written. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "batch/job_writer.h"
#include "cmd/shared_options.h"
#include "results/output.h"
#include "results/reader.h"
#include "results/row_json.h"
#include "util/tempfile.h"

enum {
    MOST_NAMED = 10 /* ranges in a message */
};

struct slot {
    off_t offset;   /* of the item's line in the temporary file */
    unsigned count; /* of its results */
    size_t columns; /* of its shard, in CSV */
};

static bool allow_missing;

struct merge {
    const char *first_file; /* the first with a result, which the others must match */
    struct shard shard;
    bool is_csv, is_table;
    char *header; /* the shards' longest */
    size_t columns;
    FILE *lines;
    struct slot *slots; /* by index */
    json_t *cpus;       /* by name, a file that has it */
};

/* Newer versions add columns at the end, so one header may continue the other. */
static bool adopt_header(struct merge *merge, const struct reader *reader)
{
    if (!merge->is_csv || !reader->header)
        return !merge->is_csv && !reader->header;
    if (!text_starts_with(reader->header, merge->header))
        return text_starts_with(merge->header, reader->header);
    free(merge->header);
    merge->header = xstrdup(reader->header);
    merge->columns = reader->layout.count;
    return true;
}

static bool check_match(struct merge *merge, const char *path, const struct reader *reader)
{
    const struct shard *shard = &reader->row.shard;
    if (!merge->slots) {
        merge->first_file = path;
        merge->shard = *shard;
        merge->is_csv = reader->header;
        merge->is_table = !reader->row.job;
        merge->header = xstrdup("");
        merge->slots = xcalloc(shard->total_items, sizeof *merge->slots);
    }
    const char *difference = NULL;
    if (shard->digest != merge->shard.digest || shard->total_items != merge->shard.total_items)
        difference = "inputs or options";
    else if (shard->count != merge->shard.count)
        difference = "number of shards";
    else if (merge->is_table == !!reader->row.job || !adopt_header(merge, reader))
        difference = "format or columns";
    if (difference)
        log_error("%s and %s differ in their %s; merge the shards of one run", merge->first_file,
                  path, difference);
    return !difference;
}

static void keep_line(struct merge *merge, const char *path, const struct reader *reader)
{
    struct slot *slot = &merge->slots[reader->row.index];
    *slot = (struct slot){ftello(merge->lines), slot->count + 1, reader->layout.count};
    fprintf(merge->lines, "%s\n", reader->text.data);
    const char *cpu = host_cpu_name(&reader->row.host);
    if (cpu && !json_object_get(merge->cpus, cpu))
        json_object_set_new(merge->cpus, cpu, json_string_nocheck(path));
}

static enum exit_status read_shard(struct merge *merge, const char *path)
{
    if (output_would_replace(output_path(&output_options), path))
        return EXIT_USAGE;
    AUTO_FILE FILE *file = reader_open_file(path);
    if (!file)
        return EXIT_USAGE;
    AUTO_READER struct reader reader = {.lines.file = file, .needs_shard = true};
    while (reader_next(&reader)) {
        if (!check_match(merge, path, &reader))
            return EXIT_JOB_FAILED;
        if (row_ending(&reader.row) != ENDING_CANCELLED)
            keep_line(merge, path, &reader);
    }
    if (!reader.is_torn)
        return reader_status(&reader, path, "this is not a result of 'uop batch' or 'uop table'");
    log_warning("%s, line %d: left out, as it is unfinished", path, reader.error.line);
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
static bool complain_of_items(const struct merge *merge, bool doubled)
{
    const struct shard *shard = &merge->shard;
    AUTO_FREE bool *items = xcalloc(shard->total_items, sizeof *items);
    AUTO_FREE bool *shards = xcalloc(shard->count, sizeof *shards);
    size_t count = 0;
    for (size_t i = 0; i < shard->total_items; i++) {
        items[i] = doubled ? merge->slots[i].count > 1 : merge->slots[i].count == 0;
        shards[i % shard->count] |= items[i];
        count += items[i];
    }
    AUTO_FREE char *item_names = name_marked("item", items, shard->total_items);
    AUTO_FREE char *shard_names = name_marked("shard", shards, shard->count);
    if (count)
        log_error("%zu of %zu items %s %s, from %s of %zu: %s; %s", count, shard->total_items,
                  count == 1 ? "is" : "are", doubled ? "doubled" : "missing", shard_names,
                  shard->count, item_names,
                  doubled ? "give each shard once" : "run or resume those shards");
    return count;
}

static bool check_cpus(const struct merge *merge)
{
    if (json_object_size(merge->cpus) < 2 || batch_options.mix_cpus)
        return true;
    log_error("the results are from different CPUs; add --mix-cpus to merge them all the same:");
    const char *cpu;
    json_t *file;
    json_object_foreach (merge->cpus, cpu, file) {
        log_error("  %s in %s", cpu, json_string_value(file));
    }
    return false;
}

static void convert_to_csv(FILE *output, const char *line, const struct job_writer *writer)
{
    AUTO_JSON json_t *document = json_loads(line, 0, NULL);
    AUTO_ROW struct row row = row_from_json(document);
    if (row.job)
        job_writer_add(output, writer, document);
    else
        row_to_csv(output, &row);
}

static void write_lines(struct merge *merge, FILE *output, const struct job_writer *writer)
{
    AUTO_FREE char *line = NULL;
    size_t capacity = 0;
    tempfile_rewind(merge->lines);
    for (size_t i = 0; i < merge->shard.total_items; i++) {
        if (!merge->slots[i].count)
            continue;
        fseeko(merge->lines, merge->slots[i].offset, SEEK_SET);
        ssize_t size = getline(&line, &capacity, merge->lines);
        if (size < 1)
            log_fatal("cannot read a temporary file back");
        if (writer->is_csv && !merge->is_csv) {
            convert_to_csv(output, line, writer);
            continue;
        }
        fprintf(output, "%.*s", (int)size - 1, line);
        for (size_t column = merge->slots[i].columns; column < merge->columns; column++)
            fputc(',', output);
        fputs(line_end(merge->is_csv), output);
    }
}

static enum exit_status write_merged(struct merge *merge, const struct job_writer *writer)
{
    const char *path = output_path(&output_options);
    if (merge->is_csv && !writer->is_csv &&
        (output_options.format || output_options.json || (path && text_ends_with(path, ".jsonl"))))
        return usage_error("CSV shards hold too little to become JSON Lines; merge them to CSV");
    bool doubled = complain_of_items(merge, true), missing = complain_of_items(merge, false);
    if (!check_cpus(merge) || doubled || (missing && !allow_missing))
        return EXIT_JOB_FAILED;
    FILE *output = output_open(path);
    if (!output)
        return EXIT_USAGE;
    if (merge->is_csv)
        fprintf(output, "%s\r\n", merge->header);
    else if (merge->is_table && writer->is_csv)
        row_csv_write_header(output);
    else
        job_writer_begin(output, writer);
    write_lines(merge, output, writer);
    return output_close(output, path) ? EXIT_DONE : EXIT_JOB_FAILED;
}

static enum exit_status run_merge(struct client *client, char **operands)
{
    (void)client;
    if (!operands[0])
        return usage_error("give the shards' outputs, as in: uop merge shard-*.jsonl");
    struct merge merge = {.lines = tempfile_open(), .cpus = json_object()};
    struct job_writer writer = {0};
    enum exit_status status =
        job_writer_choose_format(&output_options, &writer.is_csv) ? EXIT_DONE : EXIT_USAGE;
    for (; *operands && status == EXIT_DONE; operands++)
        status = read_shard(&merge, *operands);
    if (status == EXIT_DONE && !merge.slots) {
        log_error("the files hold no results; run or resume the shards");
        status = EXIT_JOB_FAILED;
    }
    if (status == EXIT_DONE)
        status = write_merged(&merge, &writer);
    file_close(&merge.lines);
    free(merge.header);
    free(merge.slots);
    json_decref(merge.cpus);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .summary = "join the outputs of a batch's shards",
    .usage =
        "Usage: uop merge [OPTION]... FILE...\n"
        "Join the outputs of 'uop batch --shard I/N' in input order. Nothing is written if an\n"
        "item is missing or repeated, or if the shards differ in their inputs, options or CPU.\n",
    .examples = "Example: uop merge shard-*.jsonl -o results.csv\n",
    .options = OPTIONS(
        OUTPUT_OPTION("write to this file in place of standard output"),
        FORMAT_OPTION(
            "jsonl|csv",
            "choose the format (default: that of the shards); CSV cannot become JSON Lines"),
        MIX_CPUS_OPTION("accept results from different CPUs; each line names its own"),
        {"--allow-missing", "write the results that exist, and list the missing items", set_flag,
         .target = &allow_missing}),
    .max_operands = ANY_NUMBER,
    .daemon = NO_DAEMON,
    .run = run_merge,
};
