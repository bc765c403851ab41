#include "pmu/passes.h"

#include <errno.h>

struct splitter {
    const struct wanted_events *list;
    group_test *test;
    void *context;
};

void pass_codes(const struct pass_events *pass, const struct wanted_events *list,
                struct event_code codes[GROUP_CAPACITY])
{
    for (uint32_t i = 0; i < pass->count; i++)
        codes[i] = list->events[pass->events[i]];
}

/* Adds the event if the pass still runs with it. */
static int join(const struct splitter *splitter, struct pass_events *pass, uint32_t event)
{
    if (pass->count == GROUP_CAPACITY)
        return -EBUSY;
    struct pass_events larger = *pass;
    larger.events[larger.count++] = event;
    struct event_code codes[GROUP_CAPACITY];
    pass_codes(&larger, splitter->list, codes);
    int status = splitter->test(splitter->context, codes, larger.count);
    if (status == 0)
        *pass = larger;
    return status;
}

static int place(const struct splitter *splitter, struct passes *passes, struct pass_events fresh,
                 uint32_t event)
{
    for (uint32_t i = 0; i < passes->count; i++)
        if (join(splitter, &passes->items[i], event) == 0)
            return 0;
    int status = join(splitter, &fresh, event);
    if (status < 0 && fresh.count) { /* it may need the very counter that cycles take */
        fresh.count = 0;
        status = join(splitter, &fresh, event);
    }
    if (status == 0)
        passes->items[passes->count++] = fresh;
    return status;
}

void passes_split(struct passes *passes, const struct wanted_events *list, group_test *test,
                  void *context)
{
    *passes = (struct passes){0};
    struct splitter splitter = {list, test, context};
    struct pass_events fresh = {0};
    for (uint32_t event = 0; event < list->count; event++) {
        passes->failures[event] = -place(&splitter, passes, fresh, event);
        if (event == 0 && list->starts_with_cycles)
            fresh = passes->items[0];
    }
    if (passes->count == 0)
        passes->count = 1;
}
