#include "pmu/encode.h"

#include <stdlib.h>
#include <string.h>

#include "arch/identity.h"
#include "base/memory.h"
#include "base/text.h"
#include "pmu/event_hint.h"
#include "pmu/event_table.h"

enum {
    LONGEST_NAME = 255,
    MOST_TERMS = 32,
    /* libpfm 4.13 stores unit masks in an array of 64 without checking. */
    MOST_ATTRIBUTES = 16,
    RAW_DIGITS = 16,
};

/* Where names without a prefix are looked up. */
struct scope {
    const char *table;
    const char *preferred; /* without `table`: tried before the host's tables */
    bool later;
};

bool encoder_init(struct error *error)
{
    return event_tables_load(error);
}

/* libpfm is built with one architecture's tables, so the others are known only by their names. */
static bool is_foreign(const char *table)
{
    return (strncasecmp(table, "arm_", 4) == 0 ? ARCH_AARCH64 : ARCH_X86_64) != ARCH_NATIVE;
}

/* Gives NULL for a table of another architecture. */
static bool find_table(const char *name, const struct event_table **table, struct error *error)
{
    *table = event_table_find(name);
    if (!*table)
        return is_foreign(name) || hint_unknown_table(name, error);
    if ((*table)->kind == TABLE_SHARED)
        return error_set(error, "forbidden_event",
                         "the events of '%s' count more than one core, and are not allowed", name);
    return true;
}

bool encoder_check_table(const char *table, struct error *error)
{
    const struct event_table *found;
    return find_table(table, &found, error);
}

/* The digits of "r01a1" or "r0x1a1", which modifiers may follow; NULL for any other name. */
static const char *raw_digits(const char *name)
{
    if (*name != 'r')
        return NULL;
    const char *digits = name + (text_starts_with(name, "r0x") ? 3 : 1);
    size_t length = strspn(digits, "0123456789abcdef");
    return length && (!digits[length] || digits[length] == ':') ? digits : NULL;
}

static bool check_spelling(const char *name, struct error *error)
{
    if (!*name)
        return error_set(error, "unknown_event", "an event name is empty");
    if (strlen(name) > LONGEST_NAME)
        return error_set(error, "unknown_event", "event '%.40s...' is longer than %d characters",
                         name, LONGEST_NAME);
    if (strpbrk(name, ", \t\r\n"))
        return error_set(error, "unknown_event",
                         "event '%s' holds a comma or a space; write a sum as 'a + b'", name);
    size_t attributes = 0;
    for (const char *letter = name; *letter; letter++)
        attributes += *letter == ':' || *letter == '.';
    if (attributes > MOST_ATTRIBUTES)
        return error_set(error, "unknown_event", "event '%s' has over %d unit masks and modifiers",
                         name, MOST_ATTRIBUTES);
    return true;
}

static enum lookup find_event(struct event *event, const struct event_table *table,
                              const char *name, struct error *error)
{
    AUTO_FREE char *spelling = table ? xasprintf("%s::%s", table->name, name) : xstrdup(name);
    struct found_event found = {0};
    enum lookup outcome = event_table_lookup(spelling, event->name, &found, error);
    event->code = found.code;
    event->table = found.table;
    event->is_guessed = !table;
    event->encoded = outcome == LOOKUP_FOUND;
    return outcome;
}

static bool look_up(struct event *event, const struct event_table *table, const char *name,
                    struct error *error)
{
    enum lookup outcome = find_event(event, table, name, error);
    if (outcome == LOOKUP_NO_EVENT)
        return hint_unknown_event(table, name, event->name, error);
    if (outcome == LOOKUP_BAD_MASK)
        return hint_bad_mask(table, name, event->name, error);
    return event->encoded;
}

/* By itself, libpfm takes the first detected table that has the name, whichever core's that is. */
static bool look_up_on_host(struct event *event, const char *preferred, const char *name,
                            struct error *error)
{
    const struct event_table *table = preferred ? event_table_find(preferred) : NULL;
    bool has_it = table && find_event(event, table, name, error) != LOOKUP_NO_EVENT;
    return look_up(event, has_it ? table : NULL, name, error);
}

static bool encode(struct event *event, struct scope scope, struct error *error)
{
    if (!check_spelling(event->name, error))
        return false;
    AUTO_FREE char *copy = event_lower_case(xstrdup(event->name));
    const char *name = copy, *table_name = scope.table;
    char *separator = strstr(copy, "::");
    if (separator) {
        *separator = '\0';
        table_name = copy;
        name = separator + 2;
    }

    const char *digits = raw_digits(name);
    if (digits && strcspn(digits + strspn(digits, "0"), ":") > RAW_DIGITS)
        return error_set(error, "unknown_event", "raw event '%s' is wider than 64 bits",
                         event->name);
    if (digits && !separator)
        table_name = "perf_raw";
    if (!table_name)
        return scope.later || look_up_on_host(event, scope.preferred, name, error);

    const struct event_table *table;
    return find_table(table_name, &table, error) && (!table || look_up(event, table, name, error));
}

static void truncate_events(struct counter *counter, size_t count)
{
    while (counter->event_count > count)
        free(counter->events[--counter->event_count].name);
    if (!count)
        free(TAKE(counter->events));
}

static bool add_sum(struct counter *counter, const char *text, struct scope scope,
                    struct error *error)
{
    size_t before = counter->event_count;
    AUTO_FREE char *copy = xstrdup(text);
    bool good = true;
    for (char *rest = copy, *term; good && (term = strsep(&rest, "+"));) {
        struct event *event = APPEND(counter->events, counter->event_count);
        event->name = xstrdup(text_trim(term));
        good = counter->event_count <= MOST_TERMS
                   ? encode(event, scope, error)
                   : error_set(error, "unknown_event", "a sum has over %d events", MOST_TERMS);
    }
    if (!good)
        truncate_events(counter, before);
    return good;
}

bool counter_add_events(struct counter *counter, const char *text, const char *table,
                        struct error *error)
{
    return add_sum(counter, text, (struct scope){.table = table}, error);
}

bool counter_add_core_events(struct counter *counter, const char *text, struct core_tables tables,
                             struct error *error)
{
    struct scope scope = {tables.named, .preferred = core_tables_own(tables)};
    return add_sum(counter, text, scope, error);
}

bool counter_add_events_later(struct counter *counter, const char *text, struct error *error)
{
    return add_sum(counter, text, (struct scope){.later = true}, error);
}

const char *core_tables_own(struct core_tables tables)
{
    if (tables.named || !tables.hybrid)
        return tables.named;
    const struct event_table *table = event_table_find(tables.hybrid);
    return table && table->kind == TABLE_CORE && table->detected ? table->name : NULL;
}

bool event_suits_core(const struct event *event, struct core_tables tables)
{
    const struct event_table *table = event->table;
    if (!table || table->kind == TABLE_GENERIC)
        return true;
    /* Intel's architectural events are the same on all of its cores. */
    if (table->detected && strcmp(table->name, "ix86arch") == 0)
        return true;
    const char *own = core_tables_own(tables);
    return own ? strcasecmp(own, table->name) == 0 : table->detected && !tables.is_hybrid;
}

void counter_clear(struct counter *counter)
{
    truncate_events(counter, 0);
    free(counter->name);
    *counter = (struct counter){0};
}
