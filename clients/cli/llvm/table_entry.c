#include "llvm/table_entry.h"

#include <string.h>

#include "base/memory.h"
#include "util/columns.h"
#include "util/intern.h"
#include "util/print.h"

static const json_t *members_of(const json_t *table, const char *name)
{
    return json_object_get(json_object_get(json_object_get(table, "resources"), name), "members");
}

double table_resource_units(const json_t *table, const char *name)
{
    return number_in(json_object_get(json_object_get(table, "resources"), name), "units");
}

static size_t count_member(const json_t *members, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(members); i++)
        count += strcmp(cell_at(members, i), name) == 0;
    return count;
}

bool table_resource_holds(const json_t *table, const char *outer, const char *inner)
{
    const json_t *parts = members_of(table, inner), *members = members_of(table, outer);
    if (!json_array_size(parts))
        return strcmp(outer, inner) == 0 || count_member(members, inner);
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (!count_member(members, cell_at(parts, i)))
            return false;
    return true;
}

/* llvm-mca does not print a resource's Super. In X86's models only those for loads and stores have
 * one, which has several units and is used whenever they are. */
static bool is_super(const json_t *table, const char *outer, const char *inner)
{
    bool accesses = text_ends_with(inner, "Load") || text_ends_with(inner, "Store") ||
                    text_ends_with(inner, "FPSt");
    if (!accesses || json_array_size(members_of(table, outer)) ||
        table_resource_units(table, outer) < 2)
        return false;
    const char *form;
    json_t *entry;
    json_object_foreach (json_object_get(table, "forms"), form, entry) {
        const json_t *uses = json_object_get(entry, "resources");
        if (number_in(uses, outer) < number_in(uses, inner))
            return false;
    }
    return true;
}

/* Inner ones come first. */
static double rank_of(const json_t *table, const char *name)
{
    bool accesses = text_ends_with(name, "Load") || text_ends_with(name, "Store");
    return accesses ? 0
                    : table_resource_units(table, name) +
                          (json_array_size(members_of(table, name)) ? 0.5 : 0);
}

static const char *innermost(const json_t *table, json_t *left)
{
    const char *name, *best = NULL;
    json_t *cycles;
    json_object_foreach (left, name, cycles)
        if (json_number_value(cycles) > 0 && (!best || rank_of(table, name) < rank_of(table, best)))
            best = name;
    return best;
}

static void take_from_outer(const json_t *table, json_t *left, const char *inner, double taken)
{
    const char *outer;
    json_t *cycles;
    json_object_foreach (left, outer, cycles)
        if (table_resource_holds(table, outer, inner) || is_super(table, outer, inner))
            json_integer_set(cycles, json_integer_value(cycles) - (json_int_t)taken);
}

json_t *table_entry_resources(const json_t *table, const json_t *entry)
{
    AUTO_JSON json_t *left = json_deep_copy(json_object_get(entry, "resources"));
    json_t *own = json_object();
    for (const char *name; (name = innermost(table, left));) {
        json_object_set_new(own, name, json_copy(json_object_get(left, name)));
        take_from_outer(table, left, name, number_in(own, name));
        json_object_del(left, name);
    }
    return own;
}

double table_entry_throughput(const json_t *table, const json_t *entry)
{
    return fmax(number_in(entry, "throughput"),
                number_in(entry, "uops") / number_in(table, "dispatch_width"));
}

const char *table_entry_signature(const json_t *entry)
{
    AUTO_FREE char *text = json_dumps(entry, JSON_COMPACT | JSON_SORT_KEYS);
    return intern(text);
}

static double unit_pressure(const json_t *table, json_t *own, const char *unit)
{
    double sum = table_resource_units(table, unit) ? 0 : NAN;
    const char *name;
    json_t *cycles;
    json_object_foreach (own, name, cycles) {
        const json_t *members = members_of(table, name);
        double share = json_array_size(members)
                           ? (double)count_member(members, unit) / (double)json_array_size(members)
                           : strcmp(name, unit) == 0;
        sum += share * json_number_value(cycles);
    }
    return sum;
}

void table_entry_add_pressure(const json_t *table, const json_t *entry, const json_t *mapping,
                              struct row *row)
{
    AUTO_JSON json_t *own = table_entry_resources(table, entry);
    const char *name;
    json_t *events;
    json_object_foreach (json_object_get(mapping, "resources"), name, events) {
        const json_t *units = json_object_get(json_object_get(mapping, "model_units"), name);
        struct figure cycles = NO_FIGURE;
        cycles.value = units ? 0 : unit_pressure(table, own, name);
        for (size_t i = 0; i < json_array_size(units); i++)
            cycles.value += unit_pressure(table, own, cell_at(units, i));
        *APPEND(row->resources, row->resource_count) = (struct resource){intern(name), cycles};
    }
}
