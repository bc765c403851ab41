#include "llvm/override.h"

#include <string.h>

#include "base/disagreement.h"
#include "base/memory.h"
#include "util/print.h"
#include "llvm/table_entry.h"

static bool is_for_memory(const char *resource)
{
    return strstr(resource, "AGU") || strstr(resource, "Load") || strstr(resource, "Store") ||
           strstr(resource, "Port23");
}

/* The narrowest that holds the resource, or that it holds, on which whole cycles give the time. */
static const char *find_fitting(const json_t *table, const char *resource, double throughput)
{
    double own = table_resource_units(table, resource), least = INFINITY;
    const char *name, *best = NULL;
    json_t *unused;
    json_object_foreach (json_object_get(table, "resources"), name, unused) {
        double units = table_resource_units(table, name), cycles = round(throughput * units);
        double distance = fabs(units - own) + (strcmp(name, resource) != 0);
        if (cycles >= 1 && distance < least &&
            fabs(cycles / units - throughput) <= tolerance_for(throughput, TOLERATED_CYCLES) &&
            (table_resource_holds(table, name, resource) ||
             table_resource_holds(table, resource, name))) {
            least = distance;
            best = name;
        }
    }
    return best;
}

static double time_on(const json_t *table, const json_t *resources, const char *name)
{
    return number_in(resources, name) / table_resource_units(table, name);
}

static const char *find_busiest(const json_t *table, json_t *resources)
{
    const char *name, *best = NULL;
    json_t *cycles;
    json_object_foreach (resources, name, cycles)
        if (!best || (is_for_memory(name) != is_for_memory(best)
                          ? is_for_memory(best)
                          : time_on(table, resources, name) > time_on(table, resources, best)))
            best = name;
    return best;
}

/* With the cycles of the resources that each encloses. */
static double throughput_of(const json_t *table, json_t *resources)
{
    double longest = 0;
    const char *outer, *inner;
    json_t *unused, *cycles;
    json_object_foreach (json_object_get(table, "resources"), outer, unused) {
        double sum = 0;
        json_object_foreach (resources, inner, cycles)
            sum += table_resource_holds(table, outer, inner) ? json_number_value(cycles) : 0;
        longest = fmax(longest, sum / table_resource_units(table, outer));
    }
    return longest;
}

/* The busiest resource gets the measured time, and any other keeps within it. */
static json_t *fit_resources(const json_t *table, json_t *resources, double throughput)
{
    const char *busiest = find_busiest(table, resources), *name;
    json_t *fitted = json_object(), *cycles;
    json_object_foreach (resources, name, cycles) {
        /* To hold the ports for memory for long would hold up other loads too. */
        bool may_grow = name == busiest && (!is_for_memory(name) || throughput < 1.1);
        bool must_change = may_grow || time_on(table, resources, name) > throughput * 1.1;
        const char *chosen = must_change ? find_fitting(table, name, throughput) : NULL;
        json_object_set_new(
            fitted, chosen ? chosen : name,
            chosen ? json_integer(lround(throughput * table_resource_units(table, chosen)))
                   : json_copy(cycles));
    }
    return fitted;
}

static json_t *list_advances(const json_t *named, double advance)
{
    const json_t *reads = json_object_get(named, "reads");
    json_t *advances = json_array();
    for (size_t i = 0; advance > 0 && i < json_array_size(reads); i++) {
        const char *label = json_string_value(json_array_get(reads, i));
        if (!label || strcmp(label, "address") == 0)
            continue;
        while (json_array_size(advances) < i)
            json_array_append_new(advances, json_integer(0));
        json_array_append_new(advances, json_integer((json_int_t)advance));
    }
    return advances;
}

json_t *override_entry(const json_t *table, const json_t *entry, const json_t *named,
                       struct corrections measured)
{
    double whole = number_in(entry, "latency"), own = number_in(entry, "register_latency");
    double uops = isnan(measured.uops) ? number_in(entry, "uops") : round(measured.uops);
    if (!isnan(measured.register_latency)) {
        whole += round(measured.register_latency) - own;
        own = round(measured.register_latency);
    }
    if (!isnan(measured.address_latency))
        whole = round(measured.address_latency);
    AUTO_JSON json_t *stated = table_entry_resources(table, entry);
    bool is_changed = !isnan(measured.throughput);
    json_t *resources =
        is_changed ? fit_resources(table, stated, measured.throughput) : json_incref(stated);
    double width = number_in(table, "dispatch_width");
    if (is_changed && isnan(measured.uops))
        uops = fmin(uops, fmax(round(measured.throughput * width), 1));
    bool misses = fabs(fmax(throughput_of(table, resources), uops / width) - measured.throughput) >
                  tolerance_for(measured.throughput, TOLERATED_CYCLES);
    return json_pack("{so si si so sb}", "resources", resources, "latency", (int)whole, "uops",
                     (int)uops, "read_advances", list_advances(named, whole - own),
                     "misses_throughput", misses);
}
