/* A mapping's fingerprint. It tells versions apart, and is no defence against forgery.
 * The hashes of a table's entries are added, so that their order does not count. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "mapping/mapping.h"

/* SplitMix64's finaliser, which makes sums of hashes safe. */
static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) + UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ (hash >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ (hash >> 27)) * UINT64_C(0x94d049bb133111eb);
    return hash ^ (hash >> 31);
}

static uint64_t mix_real(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return mix(hash, bits);
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    for (; text && *text; text++)
        hash = mix(hash, (unsigned char)*text);
    return mix(hash, 0);
}

static uint64_t mix_any_case(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = mix(hash, tolower((unsigned char)*text));
    return mix(hash, 0);
}

static uint64_t hash_events(const struct counter *counter)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < counter->event_count; i++) {
        const struct event *event = &counter->events[i];
        sum += event->encoded
                   ? mix(mix(mix(0, event->code.type), event->code.config), event->code.config1)
                   : mix_any_case(0, event->name);
    }
    return sum;
}

static uint64_t hash_counters(const struct counter_list *list)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < list->count; i++)
        sum += mix_text(hash_events(&list->items[i]), list->items[i].name);
    return sum;
}

static uint64_t hash_groups(const struct name_group *groups, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t members = 0;
        for (size_t j = 0; j < groups[i].member_count; j++)
            members += mix_text(0, groups[i].members[j]);
        sum += mix_text(members, groups[i].name);
    }
    return sum;
}

static uint64_t hash_match(const struct cpu_match *match)
{
    uint64_t hash = mix(mix_any_case(0, match->vendor), match->core_types);
    for (size_t field = 0; field < MATCH_FIELD_COUNT; field++) {
        const struct range_list *ranges = &match->fields[field];
        hash = mix(hash, ranges->count);
        for (size_t i = 0; i < ranges->count; i++)
            hash = mix(mix(hash, ranges->items[i].first), ranges->items[i].last);
    }
    return hash;
}

static uint64_t hash_verification(const struct verification *verification)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < verification->expectation_count; i++) {
        const struct expectation *expected = &verification->expectations[i];
        sum += mix_real(mix_real(mix_text(0, expected->counter), expected->low), expected->high);
    }
    return mix_text(mix_text(sum, verification->name), verification->assembly);
}

static uint64_t hash_ports(const struct port_map *map)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < map->blocker_count; i++) {
        const struct blocker *blocker = &map->blockers[i];
        sum += mix_text(mix(mix(0, blocker->ports), blocker->partner), blocker->form);
    }
    for (size_t i = 0; i < map->counter_count; i++)
        sum += mix_text(mix(0, map->counters[i].ports), map->counters[i].resource);
    return mix_text(mix_text(mix(sum, map->divider_turns), map->prefix), map->filler);
}

void mapping_compute_hash(struct mapping *mapping)
{
    uint64_t matches = 0, verifications = 0;
    for (size_t i = 0; i < mapping->match_count; i++)
        matches += hash_match(&mapping->matches[i]);
    for (size_t i = 0; i < mapping->verification_count; i++)
        verifications += hash_verification(&mapping->verifications[i]);

    uint64_t hash = mix(mix(0, matches), verifications);
    hash = mix_text(hash, mapping->counter_set);
    hash = mix_text(hash, mapping->pmu);
    hash = mix_text(hash, mapping->llvm_model);
    hash = mix_text(hash, mapping->own_model_unit);
    hash = mix(hash, hash_events(&mapping->cycles));
    hash = mix(hash, hash_events(&mapping->instructions));
    hash = mix(hash, hash_events(&mapping->uops));
    hash = mix(hash, hash_counters(&mapping->resources));
    hash = mix(hash, hash_counters(&mapping->validation));
    hash = mix(hash, hash_groups(mapping->groups, mapping->group_count));
    hash = mix(hash, hash_groups(mapping->model_units, mapping->model_unit_count));
    hash = mix_real(hash, mapping->calibration.nops_per_cycle);
    hash = mix_real(hash, mapping->calibration.multiply_latency);
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
        hash = mix_real(hash, mapping->calibration.unit_rates[unit]);
    hash = mix(hash, mapping->calibration.straight_instructions);
    if (mapping->calibration.loop_instructions) /* saved results hold hashes without it */
        hash = mix(hash, mapping->calibration.loop_instructions);
    hash = mix(mix(hash, mapping->pipeline.width), mapping->pipeline.reorder_buffer);
    hash = mix(mix(hash, mapping->pipeline.load_queue), mapping->pipeline.store_queue);
    hash = mix(hash, hash_ports(&mapping->ports));
    snprintf(mapping->hash, sizeof mapping->hash, "%016" PRIx64, hash);
}
