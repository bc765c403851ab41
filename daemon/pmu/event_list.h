/* The events that a request may name. Safe to call from any thread, after encoder_init. */
#pragma once

#include <stddef.h>

#include "pmu/event.h"

struct listed_event {
    char *name; /* with its table and unit mask, as counter_add_events takes it */
    char *description;
    struct event_code code;
};

struct event_list {
    struct listed_event *items;
    size_t count;
};

/* Lists the libpfm table `table`, or with NULL the host's, then the generic and software events.
 * Those that cannot be counted in user mode are left out. `search`, unless NULL, must occur in the
 * name or the description, in any letter case. */
struct event_list event_list_search(const char *table, const char *search);
void event_list_free(struct event_list *list);
