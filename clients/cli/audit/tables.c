/* Holds a form against LLVM's tables. That is far faster than a simulation, and a disagreement is
 * then one with an entry that can be mended. */
#include <string.h>

#include "audit/audit.h"
#include "base/disagreement.h"
#include "base/memory.h"
#include "util/figures.h"
#include "util/intern.h"
#include "util/print.h"
#include "llvm/opcodes.h"
#include "llvm/table_entry.h"

enum {
    STAND_IN_LATENCY = 100
};

const json_t *audit_table_for(struct audit *audit, const struct row *row)
{
    const char *cpu = audit_cpu_of(audit, row);
    if (!row->form || !cpu || json_object_get(audit->model_fields, "pipeline") ||
        json_object_get(audit->model_fields, "aliasing"))
        return NULL;
    if (!json_object_get(audit->tables, cpu)) {
        AUTO_FREE char *path = client_path("/v1/llvm/tables/", cpu, "");
        json_t *table = client_call(
            audit->client, &(struct call){.method = "GET", .path = path, .may_be_absent = true});
        json_object_set_new(audit->tables, cpu, table ? table : json_null());
    }
    const json_t *table = json_object_get(audit->tables, cpu);
    return json_is_object(table) ? table : NULL;
}

static struct figure exact(double value)
{
    return (struct figure){value, value, value, .source = "model"};
}

/* The tables have only the latency of the last result, from an address and from a register. */
static bool is_longest(const struct row *row, const struct pair *pair)
{
    for (const struct pair *other = row->pairs; other < row->pairs + row->pair_count; other++)
        if (strcmp(other->to, "memory") == 0 ||
            (figure_is_trusted(&other->cycles) &&
             pair_starts_at_address(other) == pair_starts_at_address(pair) &&
             other->cycles.value > pair->cycles.value + tolerance_for(pair->cycles.value, 0.5)))
            return false;
    return true;
}

static void add_latencies(struct row *prediction, const struct row *row, const json_t *entry)
{
    double whole = number_in(entry, "latency"), own = number_in(entry, "register_latency");
    prediction->job->cycles = exact(strchr(row->form, '[') ? NAN : whole);
    for (const struct pair *pair = row->pairs; pair < row->pairs + row->pair_count; pair++)
        if (is_longest(row, pair))
            *APPEND(prediction->pairs, prediction->pair_count) = (struct pair){
                pair->from, pair->to, exact(pair_starts_at_address(pair) ? whole : own)};
    if (whole == STAND_IN_LATENCY)
        row_add_note(prediction, "latency_unknown");
}

const char *audit_compare_with_table(struct audit *audit, const struct row *row,
                                     const json_t *table, const json_t *mapping)
{
    const json_t *entry = json_object_get(json_object_get(table, "forms"), row->form);
    const json_t *named = opcodes_find(opcodes_fetch(audit->client), row->form);
    if (!entry)
        return named ? "that LLVM's model lacks" : "without an opcode of their own";
    const char *model = intern(json_text(table, "llvm_model", ""));
    names_add(audit->models, intern_printf("compared with the tables of LLVM %s for %s",
                                           json_text(table, "llvm_version", ""), model));
    AUTO_ROW struct row prediction = row_empty_job();
    struct comparison item = {
        audit,
        row,
        &prediction,
        MODE_LATENCY,
        mapping,
        (struct finding){row, .subject = row->form, .opcode = json_text(named, "opcode", ""),
                         .model = model, .class = table_entry_signature(entry)}};
    add_latencies(&prediction, row, entry);
    bool has_compared = findings_add(&item);
    item.mode = MODE_THROUGHPUT;
    prediction.job->cycles = exact(table_entry_throughput(table, entry));
    prediction.uops = exact(number_in(entry, "uops"));
    prediction.uops.upper_bound = strchr(row->form, '[') && prediction.uops.value > 1 &&
                                  !has_text(mapping, "model_uops_domain", "fused");
    table_entry_add_pressure(table, entry, mapping, &prediction);
    has_compared |= findings_add(&item);
    return has_compared ? NULL : row->quality == QUALITY_NOISY ? "noisy" : "with only upper bounds";
}
