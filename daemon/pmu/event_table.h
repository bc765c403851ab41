/* libpfm's event tables, and the one lock around that library. For use inside pmu/. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "pmu/event.h"

enum table_kind {
    TABLE_CORE,
    TABLE_GENERIC, /* perf:: and perf_raw:: */
    TABLE_SHARED,  /* uncore and RAPL */
};

struct event_table {
    const char *name;
    enum table_kind kind;
    bool detected; /* libpfm takes it for the host's */
    int first_event;
};

/* An event, or one unit mask of it. The strings are libpfm's own, and last. */
struct table_row {
    const struct event_table *table;
    const char *event;
    const char *mask; /* NULL for the event itself */
    const char *description;
    const char *mask_description;
};

enum lookup {
    LOOKUP_FOUND,
    LOOKUP_NO_EVENT,
    LOOKUP_BAD_MASK, /* a unit mask or modifier is unknown or missing */
    LOOKUP_REFUSED,  /* `error` says why */
};

struct found_event {
    struct event_code code;
    const struct event_table *table;
};

typedef void table_visitor(const struct table_row *row, void *context);

bool event_tables_load(struct error *error);
const struct event_table *event_tables(size_t *count);
/* Ignores letter case. NULL where this build of libpfm has no such table. */
const struct event_table *event_table_find(const char *name);

/* Visits the rows of `table`, or with NULL of the host's core tables, then the generic events.
 * The visitor may call event_table_lookup. */
void event_table_visit(const struct event_table *table, table_visitor *visitor, void *context);

/* Encodes one event as libpfm spells it. Messages call it `shown`. */
enum lookup event_table_lookup(const char *spelling, const char *shown, struct found_event *found,
                               struct error *error);

/* libpfm prints names in capitals; people write them in small letters. Converts in place. */
char *event_lower_case(char *text);
