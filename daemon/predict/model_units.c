#include "predict/model_units.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

double model_unit_pressure(const struct block *block, const char *name)
{
    double sum = NAN;
    const struct simulation *simulation = &block->prediction->simulation;
    for (size_t i = 0; i < simulation->unit_count; i++) {
        const char *unit = simulation->units[i].name.text;
        if (text_starts_with(unit, name) && strcspn(unit, ".") == strlen(name))
            sum = (isnan(sum) ? 0 : sum) + simulation->units[i].amount;
    }
    return sum;
}

/* Mappings number units as the counters do. LLVM had two of Golden Cove's the other way round. */
static double mapped_unit_pressure(const struct block *block, const char *name)
{
    static const struct {
        int until_major;
        const char *names[2];
    } swaps[] = {{20, {"SPRPort10", "SPRPort11"}}, {20, {"ADLPPort10", "ADLPPort11"}}};
    for (size_t i = 0; i < COUNT_OF(swaps); i++)
        for (size_t side = 0; side < 2; side++)
            if (block->prediction->llvm_major < swaps[i].until_major &&
                strcmp(name, swaps[i].names[side]) == 0)
                return model_unit_pressure(block, swaps[i].names[!side]);
    return model_unit_pressure(block, name);
}

static double sum_over(const struct block *block, const struct name_group *group,
                       double (*pressure_of)(const struct block *, const char *))
{
    double sum = 0;
    for (size_t i = 0; i < group->member_count; i++)
        sum += pressure_of(block, group->members[i]);
    return sum;
}

double model_resource_pressure(const struct block *block, const char *name)
{
    const struct mapping *mapping = block->scenario->mapping;
    for (size_t i = 0; i < mapping->model_unit_count; i++)
        if (strcmp(mapping->model_units[i].name, name) == 0)
            return sum_over(block, &mapping->model_units[i], mapped_unit_pressure);
    return mapped_unit_pressure(block, name);
}

double model_group_pressure(const struct block *block, const struct name_group *group)
{
    return sum_over(block, group, model_resource_pressure);
}

static bool owns_model(const struct mapping *mapping, const struct block *block)
{
    return mapping->own_model_unit && !isnan(model_unit_pressure(block, mapping->own_model_unit));
}

/* LLVM accepts many names of CPUs that it has no model of, so the units tell whose it used.
 * The first to claim them is the owner, since later CPUs inherit the claim with all else. */
const char *model_lender(const struct block *block)
{
    const struct scenario *scenario = block->scenario;
    const struct mapping *owner = NULL;
    for (size_t i = 0; !owner && i < scenario->catalog->cpu_count; i++)
        if (owns_model(&scenario->catalog->cpus[i], block))
            owner = &scenario->catalog->cpus[i];
    if (!owner)
        owner = catalog_find(scenario->catalog, scenario->mapping->llvm_model);
    return owner && owner != scenario->mapping ? owner->name : NULL;
}
