/* Event names to kernel codes, through libpfm. Safe to call from any thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "pmu/event.h"

struct event {
    char *name;   /* as written, without surrounding space */
    bool encoded; /* false for a named event of another architecture */
    struct event_code code;
    const struct event_table *table; /* where it was found, or NULL */
    bool is_guessed;                 /* nothing named that table: libpfm chose it for the host */
};

/* What is known of the libpfm table that describes one core. */
struct core_tables {
    const char *named;  /* by the counter set, or NULL */
    const char *hybrid; /* of this type of core, if libpfm detects it; or NULL */
    bool is_hybrid;     /* so that a table which libpfm detects may be another core's */
};

/* One figure: the sum of its events. */
struct counter {
    char *name;
    struct event *events;
    size_t event_count;
};

/* Call once, before any thread starts. */
bool encoder_init(struct error *error);

/* Encodes "name", "pmu::name:umask", "r01a1" or "a + b", and appends the events to `counter`.
 * Names without a prefix are looked up in the libpfm table `table`, or with NULL in the host's.
 * Fails with "unknown_event" and the nearest name, or with "forbidden_event" for what counts more
 * than the snippet: kernel mode, the sibling thread, uncore, RAPL, tracepoints.
 * A failure leaves the counter as it was. */
bool counter_add_events(struct counter *counter, const char *text, const char *table,
                        struct error *error);

/* The same for one core of this host. */
bool counter_add_core_events(struct counter *counter, const char *text, struct core_tables tables,
                             struct error *error);

/* The same while no table is known: a name that needs one is appended without being encoded. */
bool counter_add_events_later(struct counter *counter, const char *text, struct error *error);

/* Whether `table` is one of libpfm's core tables, or belongs to another architecture. */
bool encoder_check_table(const char *table, struct error *error);

/* The name of the core's own table, or NULL where that is left to libpfm. */
const char *core_tables_own(struct core_tables tables);

/* False for an event from a table that is not known to be the core's. Its code could count
 * something else. */
bool event_suits_core(const struct event *event, struct core_tables tables);

/* Frees what the counter owns, and zeroes it. */
void counter_clear(struct counter *counter);
