#include "pmu/event_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "pmu/event_table.h"

struct listing {
    const char *search;
    struct event_list list;
};

static void list_row(const struct table_row *row, void *context)
{
    struct listing *listing = context;
    AUTO_FREE char *name = xasprintf("%s::%s%s%s", row->table->name, row->event,
                                     row->mask ? ":" : "", row->mask ? row->mask : "");
    AUTO_FREE char *description = row->mask
                                      ? xasprintf("%s: %s", row->description, row->mask_description)
                                      : xstrdup(row->description);
    if (!strcasestr(name, listing->search) && !strcasestr(description, listing->search))
        return;

    /* This also drops an event that means nothing without one of its masks. */
    struct found_event found;
    struct error ignored;
    if (event_table_lookup(name, name, &found, &ignored) != LOOKUP_FOUND ||
        event_happens_in_kernel(&found.code))
        return;
    struct listed_event *event = APPEND(listing->list.items, listing->list.count);
    event->name = event_lower_case(TAKE(name));
    event->description = TAKE(description);
    event->code = found.code;
}

struct event_list event_list_search(const char *table, const char *search)
{
    const struct event_table *found = table ? event_table_find(table) : NULL;
    /* For another architecture's table, the host's would be a wrong answer. */
    if (table && !found)
        found = event_table_find("perf");
    struct listing listing = {.search = search ? search : ""};
    event_table_visit(found, list_row, &listing);
    return listing.list;
}

void event_list_free(struct event_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        free(list->items[i].description);
    }
    free(list->items);
    *list = (struct event_list){0};
}
