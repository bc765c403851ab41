#include "llvm/exegesis.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "results/output.h"
#include "util/intern.h"
#include "util/print.h"
#include "llvm/opcodes.h"
#include "llvm/port_usage.h"

/* What llvm-exegesis calls a point: some instructions, and their figures in one mode. */
struct point {
    const json_t
        *listing; /* each entry with `opcode`, `operands` and `hex`; empty if LLVM has no name */
    const char *config, *triple, *info;
    json_t *figures;   /* numbers for the whole listing, by llvm-exegesis's keys */
    const char *error; /* why the figures are not to be used, or NULL */
};

struct writer {
    FILE *file;
    enum mode mode;
    const json_t *mapping, *opcodes;
    const char *keys; /* of the first figures: llvm-exegesis refuses a file in which they vary */
    size_t written, without_figures, unnamed;
    const char *first_error;
};

static const char NOISY[] = "noisy: measure it again, or raise --budget-ms";

static void fail(struct point *point, const char *reason)
{
    if (!point->error)
        point->error = reason;
}

static void add_figure(struct point *point, const char *key, const struct figure *figure)
{
    if (isnan(figure->value))
        return;
    json_object_set_new(point->figures, key, json_real(figure->value));
    if (!figure_is_trusted(figure))
        fail(point, NOISY);
}

static void add_time(struct point *point, enum mode mode, const struct figure *time)
{
    if (isnan(time->value)) {
        fail(point,
             time->unavailable ? time->unavailable : "the table was not measured in this mode");
        return;
    }
    add_figure(point, mode_names[mode], time);
    point->info =
        intern_printf("uopd: %s%.4g to %.4g cycles", time->upper_bound ? "an upper bound, " : "",
                      figure_low(time), figure_high(time));
}

/* Returns whether any was counted. Groups are sums of ours, which LLVM has no name for. */
static bool add_counts(struct point *point, const struct row *row, const json_t *mapping)
{
    for (size_t i = 0; i < row->resource_count; i++)
        if (!json_object_get(json_object_get(mapping, "groups"), row->resources[i].name))
            add_figure(point, row->resources[i].name, &row->resources[i].uops);
    if (row->uops.source != intern("inferred"))
        add_figure(point, "NumMicroOps", &row->uops);
    return json_object_size(point->figures);
}

/* Timing shows the ports, but not the uops that need none, so there is no NumMicroOps. */
static void add_inferred_ports(struct point *point, const struct ports *ports,
                               const json_t *mapping)
{
    if (!ports->count) {
        fail(point, ports->unavailable ? ports->unavailable : "it has neither counts nor ports");
        return;
    }
    json_object_update_new(point->figures, port_usage_spread(ports, mapping));
    point->info =
        intern_printf("uopd: not counted; %s was inferred, and is spread evenly", ports->name);
    if (!json_object_size(point->figures))
        fail(point, "nothing was counted, and the mapping's ports have no counted_by");
    if (!ports_are_trusted(ports))
        fail(point, ports->quality == QUALITY_TRUSTED ? "the ports are uncertain" : NOISY);
}

/* LLVM's latency of a form that loads includes the load. */
static const struct figure *latency_for_llvm(const struct row *row)
{
    const struct figure *longest = &row->latency;
    for (size_t i = 0; i < row->pair_count; i++) {
        const struct pair *pair = &row->pairs[i];
        if (strcmp(pair->from, "base") == 0 && !pair_passes_memory(pair) &&
            figure_low(&pair->cycles) > fmax(figure_high(longest), 0))
            longest = &pair->cycles;
    }
    return longest;
}

static void add_figures(struct point *point, const struct writer *writer, const struct row *row)
{
    enum mode mode = writer->mode;
    if (row->state != STATE_DONE)
        fail(point, row->note_count ? row_note(row) : "it was not measured");
    else if (mode != MODE_UOPS && !row->form)
        add_time(point, mode, &row->job->cycles);
    else if (mode != MODE_UOPS)
        add_time(point, mode, mode == MODE_LATENCY ? latency_for_llvm(row) : &row->throughput);
    else if (add_counts(point, row, writer->mapping))
        point->info = "uopd: counted";
    else if (row->form)
        add_inferred_ports(point, &row->ports, writer->mapping);
    else
        fail(point, "nothing was counted, which needs a PMU; without one, only a form has ports");
}

static void write_text(FILE *file, const char *before, const char *text)
{
    AUTO_FREE char *copy = xstrdup(text);
    text_make_printable(copy);
    fprintf(file, "%s'", before);
    for (char *rest = copy; rest;) {
        fputs(strsep(&rest, "'"), file);
        fputs(rest ? "''" : "'", file);
    }
}

static void write_line(FILE *file, const char *before, const char *text)
{
    write_text(file, before, text);
    fputc('\n', file);
}

static bool spell_operand(struct buffer *text, const char *operand)
{
    const char *value = operand + strcspn(operand, ":") + (strchr(operand, ':') != NULL);
    bool is_negative = *value == '-'; /* which it reads only as i_0x-1 */
    if (text_starts_with(operand, "Imm:"))
        buffer_printf(text, " i_0x%s%llx", is_negative ? "-" : "",
                      strtoull(value + is_negative, NULL, 10));
    else if (text_starts_with(operand, "Reg:") && (*value < '0' || *value > '9'))
        buffer_printf(text, " %s", *value ? value : "%noreg");
    else
        return false;
    return true;
}

/* Such as `IMUL64rr RAX RAX RCX`, for each of a listing's entries. NULL if one cannot be spelt. */
static json_t *spell_instructions(const json_t *listing)
{
    AUTO_JSON json_t *spelt = json_array();
    for (size_t i = 0; i < json_array_size(listing); i++) {
        const json_t *entry = json_array_get(listing, i);
        const json_t *operands = json_object_get(entry, "operands");
        AUTO_BUFFER struct buffer text = {0};
        buffer_printf(&text, "%s", json_text(entry, "opcode", ""));
        for (size_t j = 0; j < json_array_size(operands); j++) {
            const char *operand = json_string_value(json_array_get(operands, j));
            if (!operand || !spell_operand(&text, operand))
                return NULL;
        }
        json_array_append_new(spelt, json_string(buffer_text(&text)));
    }
    return json_array_size(spelt) ? TAKE(spelt) : NULL;
}

static void check_keys(struct writer *writer, struct point *point)
{
    AUTO_BUFFER struct buffer keys = {0};
    const char *key;
    json_t *value;
    json_object_foreach (point->figures, key, value) {
        buffer_printf(&keys, "%s ", key);
    }
    if (!point->error && !writer->keys)
        writer->keys = intern(buffer_text(&keys));
    if (!point->error && strcmp(writer->keys, buffer_text(&keys)) != 0)
        point->error = "it lacks some of the counts that the others have";
}

/* As in llvm-exegesis's own files, `value` is the share of one instruction. */
static void write_figures(FILE *file, const struct point *point)
{
    fputs(point->error ? "measurements: []\n" : "measurements:\n", file);
    const char *key;
    json_t *value;
    json_object_foreach (point->error ? NULL : point->figures, key, value) {
        write_text(file, "  - { key: ", key);
        fprintf(file, ", value: %.7g, per_snippet_value: %.7g }\n",
                json_number_value(value) / (double)json_array_size(point->listing),
                json_number_value(value));
    }
}

static void write_document(const struct writer *writer, const struct point *point,
                           const json_t *instructions)
{
    FILE *file = writer->file;
    AUTO_FREE char *code = joined(point->listing, "hex", "");
    fprintf(file, "---\nmode: %s\nkey:\n  instructions:\n", mode_names[writer->mode]);
    for (size_t i = 0; i < json_array_size(instructions); i++)
        write_line(file, "    - ", json_string_value(json_array_get(instructions, i)));
    /* Forms that share an opcode, and differ in time, would otherwise be hidden as unstable. */
    write_line(file, "  config: ", point->config);
    fputs("  register_initial_values: []\n", file);
    write_line(file, "cpu_name: ", json_text(writer->mapping, "llvm_model", ""));
    write_line(file, "llvm_triple: ", point->triple);
    fputs("num_repetitions: 0\n", file); /* older versions require it, and none uses it */
    write_figures(file, point);
    write_line(file, "error: ", point->error ? point->error : "");
    write_line(file, "info: ", point->info);
    write_line(file, "assembled_snippet: ", code);
    fputs("...\n", file);
}

static void write_entry(struct writer *writer, const struct row *row, const json_t *prediction)
{
    AUTO_JSON json_t *figures = json_object();
    AUTO_JSON json_t *alone = json_pack("[O*]", opcodes_find(writer->opcodes, row->form));
    struct point point = {
        row->form ? alone : json_object_get(prediction, "listing"), row->form ? row->form : "",
        json_text(json_object_get(prediction, "model"), "triple", "x86_64-unknown-linux-gnu"), "",
        .figures = figures};
    AUTO_JSON json_t *instructions = spell_instructions(point.listing);
    if (!instructions) {
        writer->unnamed++;
        return;
    }
    add_figures(&point, writer, row);
    check_keys(writer, &point);
    write_document(writer, &point, instructions);
    writer->written++;
    if (point.error && !writer->without_figures++)
        writer->first_error = point.error;
}

static void summarise(const struct writer *writer)
{
    if (writer->without_figures)
        log_warning("%zu of %zu entries hold an error in place of a figure; the first: %s",
                    writer->without_figures, writer->written, writer->first_error);
    if (writer->unnamed)
        log_warning("%zu left out; a file cannot hold skipped forms, lock or rep prefixes, or "
                    "opcodes and registers that the daemon's LLVM does not name",
                    writer->unnamed);
}

static enum exit_status find_mapping(struct client *client, const struct rows *rows,
                                     json_t **mapping)
{
    const char *name = NULL;
    for (size_t i = 0; i < rows->count; i++) {
        const char *own = rows->items[i].host.mapping ? rows->items[i].host.mapping : name;
        if (name && name != own)
            return usage_error("an exegesis file is of one CPU, and these results are of %s and "
                               "%s; measure with --core N",
                               name, own);
        name = own;
    }
    if (name && !(*mapping = fetch_mapping(client, name)))
        return EXIT_NO_DAEMON;
    if (json_text(*mapping, "llvm_model", NULL))
        return EXIT_DONE;
    log_error("an exegesis file needs LLVM's name for the CPU, but these results have no mapping "
              "with an llvm_model; see 'uop mapping new'");
    return EXIT_JOB_FAILED;
}

enum exit_status exegesis_write(struct client *client, const struct rows *rows,
                                const json_t *predictions, enum mode mode, const char *path)
{
    AUTO_JSON json_t *mapping = NULL;
    enum exit_status status = find_mapping(client, rows, &mapping);
    if (status != EXIT_DONE)
        return status;
    struct writer writer = {.mode = mode, .mapping = mapping};
    if (rows->items[0].form && !(writer.opcodes = opcodes_fetch(client)))
        return EXIT_NO_DAEMON;
    if (!(writer.file = output_open(path)))
        return EXIT_USAGE;
    for (size_t i = 0; i < rows->count; i++)
        write_entry(&writer, &rows->items[i], json_array_get(predictions, i));
    summarise(&writer);
    return output_close(writer.file, path) && writer.written ? EXIT_DONE : EXIT_JOB_FAILED;
}
