/* An audit's findings as TableGen that would mend them. */
#include <string.h>

#include "audit/audit.h"
#include "base/memory.h"
#include "results/output.h"
#include "util/columns.h"
#include "util/print.h"
#include "llvm/opcodes.h"
#include "llvm/override.h"
#include "llvm/tablegen.h"

enum {
    LLVM_UNKNOWN_LATENCY = 100
};

static double *correction_for(struct corrections *corrections, const struct finding *finding)
{
    if (strcmp(finding->figure, "latency") == 0)
        return finding->is_from_address ? &corrections->address_latency
                                        : &corrections->register_latency;
    if (strcmp(finding->figure, "inverse_throughput") == 0)
        return &corrections->throughput;
    return strcmp(finding->figure, "uops") == 0 ? &corrections->uops : NULL;
}

/* The row's longest latency from an address, or from a register, even if it is an upper bound. */
static double longest_latency(const struct row *row, bool is_from_address)
{
    double longest = NAN;
    for (const struct pair *pair = row->pairs; pair < row->pairs + row->pair_count; pair++)
        if (!pair_passes_memory(pair) && pair_starts_at_address(pair) == is_from_address)
            longest = fmax(longest, pair->cycles.value);
    return longest;
}

/* A bound is no finding, but is nearer than LLVM's stand-in, or than a load that takes no time.
 * Returns whether one was taken. */
static bool complete_latencies(const struct row *row, const json_t *entry,
                               struct corrections *corrections)
{
    double whole = number_in(entry, "latency");
    bool is_stand_in = whole >= LLVM_UNKNOWN_LATENCY, takes_bound = false;
    if (is_stand_in && isnan(corrections->register_latency))
        takes_bound = !isnan(corrections->register_latency = longest_latency(row, false));
    bool loses_load =
        !isnan(corrections->register_latency) && whole == number_in(entry, "register_latency");
    if ((is_stand_in || loses_load) && isnan(corrections->address_latency))
        takes_bound |= !isnan(corrections->address_latency = longest_latency(row, true));
    return takes_bound;
}

/* The override for the first's form, and the numbers of the findings that it mends. */
static json_t *mend(const struct audit *audit, const json_t *table, const struct finding *first,
                    json_t *numbers)
{
    struct corrections corrections = {NAN, NAN, NAN, NAN};
    for (size_t i = 0; i < audit->finding_count; i++) {
        const struct finding *finding = &audit->findings[i];
        double *figure = finding->row == first->row ? correction_for(&corrections, finding) : NULL;
        if (figure && isnan(*figure)) {
            *figure = finding->measured.value;
            json_array_append_new(numbers, json_integer((json_int_t)i));
        }
    }
    const char *form = first->row->form;
    const json_t *entry = json_object_get(json_object_get(table, "forms"), form);
    bool takes_bound = complete_latencies(first->row, entry, &corrections);
    json_t *override =
        override_entry(table, entry, opcodes_find(opcodes_fetch(audit->client), form), corrections);
    json_object_set_new(override, "takes_bound", json_boolean(takes_bound));
    return override;
}

/* Gives {override, opcodes, findings} for each distinct override, in the order of rank. An opcode
 * with several forms follows the one that ranks first. */
static json_t *collect(const struct audit *audit, const json_t *table)
{
    AUTO_JSON json_t *seen = json_object();
    json_t *groups = json_object();
    for (size_t i = 0; i < audit->finding_count; i++) {
        const struct finding *finding = &audit->findings[i];
        if (!finding->class || json_object_get(seen, finding->opcode) ||
            !correction_for(&(struct corrections){0}, finding) ||
            (audit->options->limit && finding->cluster > (size_t)audit->options->limit))
            continue;
        json_object_set_new(seen, finding->opcode, json_true());
        AUTO_JSON json_t *numbers = json_array(), *override = mend(audit, table, finding, numbers);
        AUTO_FREE char *key = json_dumps(override, JSON_COMPACT);
        if (!json_object_get(groups, key))
            json_object_set_new(
                groups, key,
                json_pack("{sO s[] s[]}", "override", override, "opcodes", "findings"));
        const json_t *group = json_object_get(groups, key);
        json_array_append_new(json_object_get(group, "opcodes"), json_string(finding->opcode));
        json_array_extend(json_object_get(group, "findings"), numbers);
    }
    return groups;
}

static void write_group(FILE *file, const struct audit *audit, const char *prefix,
                        const json_t *group)
{
    const json_t *override = json_object_get(group, "override"),
                 *opcodes = json_object_get(group, "opcodes");
    size_t i;
    json_t *number;
    fputc('\n', file);
    json_array_foreach (json_object_get(group, "findings"), i, number) {
        const struct finding *finding = &audit->findings[json_integer_value(number)];
        tablegen_comment(file, "%s: %s%s%s is %.2f, not %.2f.", finding->subject, finding->figure,
                         finding->pairs ? " " : "", finding->pairs ?: "", finding->measured.value,
                         finding->predicted.value);
        fprintf(file, "//   %s\n", finding->command);
    }
    if (json_is_true(json_object_get(override, "misses_throughput")))
        tablegen_comment(file, "FIXME: These resources do not give the measured throughput.");
    if (json_is_true(json_object_get(override, "takes_bound")))
        tablegen_comment(file, "FIXME: The latency may be an upper bound.");
    AUTO_BUFFER struct buffer operands = {0};
    buffer_printf(&operands, "%sWrite%s", prefix, cell_at(opcodes, 0));
    tablegen_write_res(file, operands.data, json_object_get(override, "resources"),
                       (int)number_in(override, "latency"), (int)number_in(override, "uops"));
    tablegen_add_reads(&operands, prefix, json_object_get(override, "read_advances"));
    tablegen_inst_rw(file, operands.data, opcodes);
}

static void write_all(FILE *file, const struct audit *audit, const json_t *table, json_t *groups)
{
    AUTO_FREE char *name = tablegen_name(json_text(table, "llvm_model", ""));
    AUTO_FREE char *prefix = xasprintf("%sMeasured", name);
    tablegen_comment(file,
                     "Overrides for LLVM %s's model of %s, from `uop audit`. Put them within the "
                     "model's `let SchedModel`, and take their opcodes out of any other InstRW "
                     "there. A changed throughput scales the model's own resources, so check the "
                     "ports with `uop measure --mode uops`.",
                     json_text(table, "llvm_version", ""), json_text(table, "llvm_model", ""));
    AUTO_JSON json_t *lists = json_array();
    const char *key;
    json_t *group;
    json_object_foreach (groups, key, group)
        json_array_append(lists,
                          json_object_get(json_object_get(group, "override"), "read_advances"));
    fputc('\n', file);
    tablegen_define_reads(file, prefix, lists);
    json_object_foreach (groups, key, group)
        write_group(file, audit, prefix, group);
}

enum exit_status audit_write_overrides(const struct audit *audit)
{
    const json_t *table = json_object_iter_value(json_object_iter(audit->tables));
    if (!json_is_object(table) || json_object_size(audit->tables) > 1)
        return usage_error("overrides are for the forms of one CPU, without --pipeline or "
                           "--aliasing, and need LLVM 21 or later on the daemon's host");
    AUTO_JSON json_t *groups = collect(audit, table);
    FILE *file = output_open(audit->options->output);
    if (!file)
        return EXIT_USAGE;
    write_all(file, audit, table, groups);
    log_info("%zu override%s", json_object_size(groups), json_object_size(groups) == 1 ? "" : "s");
    return output_close(file, audit->options->output) ? EXIT_DONE : EXIT_JOB_FAILED;
}
