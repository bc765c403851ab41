#include "mapping/cpu.h"

#include <stdlib.h>

#include "base/memory.h"
#include "mapping/groups.h"

enum {
    LONGEST_MULTIPLY = 64
};

static void read_matches(struct reader *reader, const struct node *node, struct mapping *mapping)
{
    for (size_t i = 0, count = read_count(reader, node, "match"); i < count; i++)
        match_read(reader, node_item(node, i), APPEND(mapping->matches, mapping->match_count));
}

static void read_model_units(struct reader *reader, const struct node *table,
                             struct mapping *mapping)
{
    if (!read_kind(reader, table, NODE_TABLE, "model_units"))
        return;
    for (size_t i = 0; i < table->count; i++) {
        const struct entry *entry = &table->entries[i];
        if (!read_name(reader, entry->key, "the name"))
            continue;
        struct name_group *group = APPEND(mapping->model_units, mapping->model_unit_count);
        group->name = xstrdup(entry->key->text);
        for (size_t j = 0, count = read_count(reader, entry->value, group->name); j < count; j++) {
            const char *unit = read_name(reader, node_item(entry->value, j), "a model's unit");
            if (unit)
                group_add_member(group, unit);
        }
    }
}

static void read_calibration(struct reader *reader, const struct node *table,
                             struct calibration *calibration)
{
    static const char *const keys[] = {RATE_KEYS, "multiply_latency", "straight_instructions",
                                       "loop_instructions", NULL};
    if (!read_table(reader, table, "calibration", keys))
        return;
    const struct node *node;
    for (int rate = 0; rate < RATE_COUNT; rate++)
        if ((node = node_get(table, keys[rate])))
            read_real(reader, node, keys[rate], 0.1, WIDEST_CORE, &calibration->rates[rate]);
    if ((node = node_get(table, "multiply_latency")))
        read_real(reader, node, "multiply_latency", 1, LONGEST_MULTIPLY,
                  &calibration->multiply_latency);
    if ((node = node_get(table, "straight_instructions")))
        read_whole(reader, node, "straight_instructions", 1, MAX_COPIED_INSTRUCTIONS,
                   &calibration->straight_instructions);
    if ((node = node_get(table, "loop_instructions")))
        read_whole(reader, node, "loop_instructions", 1, MAX_COPIED_INSTRUCTIONS,
                   &calibration->loop_instructions);
}

static void read_pipeline(struct reader *reader, const struct node *table,
                          struct pipeline *pipeline)
{
    static const char *const keys[] = {"width", "reorder_buffer", "load_queue", "store_queue",
                                       NULL};
    unsigned *figures[] = {&pipeline->width, &pipeline->reorder_buffer, &pipeline->load_queue,
                           &pipeline->store_queue};
    if (!read_table(reader, table, "pipeline", keys))
        return;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const struct node *node = node_get(table, keys[i]);
        if (node)
            read_whole(reader, node, keys[i], 1,
                       figures[i] == &pipeline->width ? WIDEST_CORE : LARGEST_QUEUE, figures[i]);
    }
}

void cpu_read(struct reader *reader, const struct entry *definition, struct mapping *mapping)
{
    static const char *const keys[] = {
        "match", "counters",       "llvm_model", "model_units",       "calibration", "pipeline",
        "ports", "own_model_unit", "hybrid_pmu", "model_uops_domain", NULL};
    const struct node *name = definition->key, *table = definition->value, *node;
    *mapping = (struct mapping){
        .name = xstrdup(name->text), .file = xstrdup(name->file), .line = name->line};
    if (table->kind != NODE_NULL && !read_table(reader, table, "a CPU", keys))
        return;

    if ((node = node_get(table, "match")))
        read_matches(reader, node, mapping);
    else
        reader_fault(reader, name, "the CPU '%s' needs a 'match'", name->text);
    if ((node = node_get(table, "llvm_model")) && read_name(reader, node, "llvm_model"))
        mapping->llvm_model = xstrdup(node->text);
    if ((node = node_get(table, "own_model_unit")) && read_name(reader, node, "own_model_unit"))
        mapping->own_model_unit = xstrdup(node->text);
    if ((node = node_get(table, "hybrid_pmu")) && read_name(reader, node, "hybrid_pmu"))
        mapping->hybrid_pmu = xstrdup(node->text);
    mapping->model_uops_domain =
        uops_domain_read(reader, node_get(table, "model_uops_domain"), "model_uops_domain");
    if ((node = node_get(table, "model_units")))
        read_model_units(reader, node, mapping);
    if ((node = node_get(table, "calibration")))
        read_calibration(reader, node, &mapping->calibration);
    if ((node = node_get(table, "pipeline")))
        read_pipeline(reader, node, &mapping->pipeline);
    if ((node = node_get(table, "ports")))
        port_map_read(reader, node, &mapping->ports);
}

void cpu_bind(struct mapping *mapping, const char *name, const struct counter_set *set)
{
    mapping->counter_set = xstrdup(name);
    mapping->pmu = set->pmu;
    mapping->cycles = set->cycles;
    mapping->instructions = set->instructions;
    mapping->uops = set->uops;
    mapping->uops_domain = set->uops.event_count ? set->uops_domain : UOPS_UNSTATED;
    mapping->resources = set->resources;
    mapping->validation = set->validation;
    mapping->groups = set->groups;
    mapping->group_count = set->group_count;
    mapping->verifications = set->verifications;
    mapping->verification_count = set->verification_count;
}

bool cpu_is_native(const struct mapping *mapping)
{
    for (size_t i = 0; i < mapping->match_count; i++)
        if (match_allows(&mapping->matches[i], ARCH_NATIVE))
            return true;
    return false;
}

void cpu_clear(struct mapping *mapping)
{
    for (size_t i = 0; i < mapping->match_count; i++)
        match_clear(&mapping->matches[i]);
    free(mapping->matches);
    groups_free(mapping->model_units, mapping->model_unit_count);
    port_map_clear(&mapping->ports);
    free(mapping->hybrid_pmu);
    free(mapping->llvm_model);
    free(mapping->own_model_unit);
    free(mapping->counter_set);
    free(mapping->file);
    free(mapping->name);
    *mapping = (struct mapping){0};
}
