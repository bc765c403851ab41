#include "pmu/split_cache.h"

#include <string.h>

static bool is_same_list(const struct wanted_events *a, const struct wanted_events *b)
{
    return a->count == b->count && a->starts_with_cycles == b->starts_with_cycles &&
           memcmp(a->events, b->events, a->count * sizeof *a->events) == 0;
}

/* The list's own entry, or else the one that has gone unused for longest. */
static struct cached_split *entry_for(struct split_cache *cache, const struct wanted_events *list)
{
    struct cached_split *oldest = cache->splits;
    for (struct cached_split *split = oldest; split < cache->splits + CACHED_SPLITS; split++) {
        if (is_same_list(&split->list, list))
            return split;
        if (split->last_use < oldest->last_use)
            oldest = split;
    }
    *oldest = (struct cached_split){.list = *list};
    return oldest;
}

static bool still_holds(const struct cached_split *split, group_test *test, void *context)
{
    const struct passes *passes = &split->passes;
    for (uint32_t i = 0; i < passes->count; i++) {
        struct event_code codes[GROUP_CAPACITY];
        pass_codes(&passes->items[i], &split->list, codes);
        if (test(context, codes, passes->items[i].count) < 0)
            return false;
    }
    for (uint32_t event = 0; event < split->list.count; event++)
        if (passes->failures[event] &&
            test(context, &split->list.events[event], 1) != -passes->failures[event])
            return false;
    return true;
}

const struct passes *split_cache_get(struct split_cache *cache, const struct wanted_events *list,
                                     group_test *test, void *context)
{
    struct cached_split *split = entry_for(cache, list);
    split->last_use = ++cache->uses;
    if (split->reuses_left && still_holds(split, test, context)) {
        split->reuses_left--;
    } else {
        passes_split(&split->passes, list, test, context);
        split->reuses_left = SPLIT_REUSES;
    }
    return &split->passes;
}
