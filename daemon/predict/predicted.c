#include "predict/predicted.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "predict/model_units.h"

static void add_exact(struct named_figures *figures, enum figure_group group, const char *name,
                      double value, bool is_bound)
{
    named_figures_add(figures,
                      (struct named_figure){group, (char *)name, {value, value, value}, is_bound});
}

/* LLVM's names for the conditional branches that a core can fuse with the instruction before. */
static bool is_conditional_branch(const char *opcode)
{
    return text_starts_with(opcode, "JCC_") || strcmp(opcode, "Bcc") == 0 ||
           text_starts_with(opcode, "CBZ") || text_starts_with(opcode, "CBNZ");
}

bool predicted_uops_are_bound(const struct predicted *predicted)
{
    const struct block *block = predicted->counted.block;
    if (block->scenario->engine == ENGINE_UOPD)
        return false;
    const struct mapping *mapping = block->scenario->mapping;
    const struct simulation *simulation = &block->prediction->simulation;
    bool splits_accesses = mapping->model_uops_domain != UOPS_FUSED, may_fuse = false;
    for (size_t i = 0; i < simulation->instruction_count && i < block->listing.count; i++) {
        const struct instruction_use *use = &simulation->instructions[i];
        /* LLVM marks the stack accesses of a call or a return only as side effects. */
        bool accesses = use->may_load || use->may_store || use->has_side_effects;
        may_fuse |= splits_accesses && accesses && use->uops > 1;
        /* llvm-mca never fuses two instructions, whatever its model. */
        may_fuse |= block->listing.count > 1 && is_conditional_branch(block->llvm[i].opcode);
    }
    return may_fuse && mapping->uops_domain == UOPS_FUSED;
}

static void add_llvm_resources(struct named_figures *figures, struct repeated_block counted)
{
    const struct mapping *mapping = counted.block->scenario->mapping;
    for (size_t i = 0; i < mapping->resources.count; i++) {
        const char *name = mapping->resources.items[i].name;
        add_exact(figures, GROUP_RESOURCE, name,
                  model_resource_pressure(counted.block, name) / counted.copies, false);
    }
    for (size_t i = 0; i < mapping->group_count; i++)
        add_exact(figures, GROUP_RESOURCE, mapping->groups[i].name,
                  model_group_pressure(counted.block, &mapping->groups[i]) / counted.copies, false);
}

/* NAN unless the resource counts ports that the model has under the mapping's names. */
static double uops_on_ports(const struct block *block, const char *resource)
{
    const struct port_map *map = &block->scenario->mapping->ports;
    for (size_t i = 0; i < map->counter_count; i++) {
        if (strcmp(map->counters[i].resource, resource) != 0)
            continue;
        struct port_names ports = port_names(map->counters[i].ports);
        double uops = 0;
        for (const char *port = ports.text; *port; port++) {
            AUTO_FREE char *name = xasprintf("%s%c", map->prefix, *port);
            uops += model_unit_pressure(block, name);
        }
        return uops;
    }
    return NAN;
}

static void add_port_counters(struct named_figures *figures, struct repeated_block counted)
{
    const struct mapping *mapping = counted.block->scenario->mapping;
    for (size_t i = 0; mapping && i < mapping->resources.count; i++) {
        const char *name = mapping->resources.items[i].name;
        add_exact(figures, GROUP_RESOURCE, name,
                  uops_on_ports(counted.block, name) / counted.copies, false);
    }
    for (size_t i = 0; mapping && i < mapping->group_count; i++) {
        const struct name_group *group = &mapping->groups[i];
        double uops = 0;
        for (size_t j = 0; j < group->member_count; j++)
            uops += uops_on_ports(counted.block, group->members[j]);
        add_exact(figures, GROUP_RESOURCE, group->name, uops / counted.copies, false);
    }
}

/* uopd's engine counts as the CPU's counter does. */
static double uops_per_pass(const struct block *block)
{
    const struct scenario *scenario = block->scenario;
    const struct simulation *simulation = &block->prediction->simulation;
    if (scenario->engine != ENGINE_UOPD || !scenario->mapping ||
        scenario->mapping->uops_domain != UOPS_UNFUSED)
        return simulation_uops_per_pass(simulation);
    double uops = 0;
    for (unsigned i = 0; i < model_file_model(scenario->model)->port_count; i++)
        uops += simulation->units[i].amount;
    return uops;
}

struct named_figures predicted_figures(const struct predicted *predicted)
{
    const struct block *block = predicted->counted.block;
    struct named_figures figures = {0};
    add_exact(&figures, GROUP_CYCLES, "cycles", predicted->cycles, predicted->upper_bound);
    add_exact(&figures, GROUP_UOPS, "uops", uops_per_pass(block) / predicted->counted.copies,
              predicted_uops_are_bound(predicted));
    (block->scenario->engine == ENGINE_UOPD ? add_port_counters
                                            : add_llvm_resources)(&figures, predicted->counted);
    for (size_t i = 0; i < predicted->latencies.count; i++) {
        const struct latency *latency = &predicted->latencies.items[i];
        if (!latency->is_independent)
            named_figures_add_latency(&figures, latency->from, latency->to, latency->timing.cycles,
                                      latency->upper_bound);
    }
    return figures;
}

bool predicted_may_miss_aliasing(const struct predicted *predicted)
{
    const struct block *block = predicted->shown.block;
    const struct simulation *simulation = &block->prediction->simulation;
    bool loads = false, stores = false;
    for (size_t i = 0; i < simulation->instruction_count; i++) {
        loads |= simulation->instructions[i].may_load;
        stores |= simulation->instructions[i].may_store;
    }
    return loads && stores && !block->scenario->question.aliasing &&
           block->scenario->engine == ENGINE_LLVM;
}

void named_figures_add(struct named_figures *figures, struct named_figure figure)
{
    figure.name = xstrdup(figure.name);
    *APPEND(figures->items, figures->count) = figure;
}

void named_figures_add_latency(struct named_figures *figures, const char *from, const char *to,
                               struct interval cycles, bool is_bound)
{
    *APPEND(figures->items, figures->count) = (struct named_figure){
        GROUP_LATENCY, xasprintf("latency %s -> %s", from, to), cycles, is_bound};
}

void named_figures_free(struct named_figures *figures)
{
    for (size_t i = 0; i < figures->count; i++)
        free(figures->items[i].name);
    free(figures->items);
}
