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

struct named_figures predicted_figures(const struct predicted *predicted)
{
    const struct block *block = predicted->counted.block;
    const struct mapping *mapping = block->scenario->mapping;
    unsigned copies = predicted->counted.copies;
    struct named_figures figures = {0};
    add_exact(&figures, GROUP_CYCLES, "cycles", predicted->cycles, predicted->upper_bound);
    add_exact(&figures, GROUP_UOPS, "uops",
              simulation_uops_per_pass(&block->prediction->simulation) / copies,
              predicted_uops_are_bound(predicted));
    for (size_t i = 0; i < mapping->resources.count; i++) {
        const char *name = mapping->resources.items[i].name;
        add_exact(&figures, GROUP_RESOURCE, name, model_resource_pressure(block, name) / copies,
                  false);
    }
    for (size_t i = 0; i < mapping->group_count; i++)
        add_exact(&figures, GROUP_RESOURCE, mapping->groups[i].name,
                  model_group_pressure(block, &mapping->groups[i]) / copies, false);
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
    return loads && stores && !block->scenario->question.aliasing;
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
