#include "mapping/counter_set.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "conf/bounds.h"
#include "mapping/groups.h"
#include "mapping/verification.h"

const char *const uops_domain_names[] = {NULL, "fused", "unfused", NULL};

struct encoding {
    struct reader *reader;
    const char *table;
    const struct core_tables *host;
    size_t event_count;
};

static void read_events(struct encoding *encoding, const struct node *node, struct counter *counter)
{
    struct reader *reader = encoding->reader;
    if (!read_kind(reader, node, NODE_TEXT, "an event"))
        return;
    /* Finding a suggestion is slow, so stop once it could not be reported. */
    if (encoding->event_count > LIMIT_SET_EVENTS ||
        (reader->failed && faults_full(reader->faults, reader->subject->file)))
        return;

    size_t before = counter->event_count;
    struct error error;
    bool good = encoding->table ? counter_add_events(counter, node->text, encoding->table, &error)
                : encoding->host
                    ? counter_add_core_events(counter, node->text, *encoding->host, &error)
                    : counter_add_events_later(counter, node->text, &error);
    if (!good)
        reader_fault(reader, node, "%s", error.detail);
    encoding->event_count += counter->event_count - before;
    if (encoding->event_count > LIMIT_SET_EVENTS)
        reader_fault(reader, node, "the counter set has over %d events", LIMIT_SET_EVENTS);
}

static void read_counter(struct encoding *encoding, const char *name, const struct node *node,
                         struct counter *counter)
{
    counter->name = xstrdup(name);
    for (size_t i = 0, count = node ? read_count(encoding->reader, node, name) : 0; i < count; i++)
        read_events(encoding, node_item(node, i), counter);
}

static void read_counters(struct encoding *encoding, const struct definitions *table,
                          struct counter_list *list)
{
    for (size_t i = 0; i < table->count; i++)
        read_counter(encoding, table->items[i].key->text, table->items[i].value,
                     APPEND(list->items, list->count));
}

static char *read_pmu(struct reader *reader, const struct node *node)
{
    struct error error;
    if (!read_name(reader, node, "pmu"))
        return NULL;
    if (!encoder_check_table(node->text, &error)) {
        reader_fault(reader, node, "%s", error.detail);
        return NULL;
    }
    char *table = xstrdup(node->text);
    for (char *letter = table; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return table;
}

enum uops_domain uops_domain_read(struct reader *reader, const struct node *node, const char *key)
{
    int index = node ? read_word(reader, node, key, uops_domain_names + UOPS_FUSED) : -1;
    return index < 0 ? UOPS_UNSTATED : UOPS_FUSED + index;
}

/* Results and expectations name all of a set's figures side by side. */
static void check_names_differ(struct reader *reader, const struct draft *draft)
{
    const struct definitions *tables[] = {&draft->resources, &draft->groups, &draft->validation};
    static const char *const kinds[] = {"a resource", "a group"};
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (size_t i = 0; i < tables[table]->count; i++) {
            const struct node *name = tables[table]->items[i].key;
            if (!strcmp(name->text, "cycles") || !strcmp(name->text, "instructions") ||
                !strcmp(name->text, "uops"))
                reader_fault(reader, name, "'%s' is reserved for the set's own key of that name",
                             name->text);
            for (size_t other = 0; other < table; other++)
                if (entries_find(tables[other]->items, tables[other]->count, name->text))
                    reader_fault(reader, name, "'%s' is already the name of %s", name->text,
                                 kinds[other]);
        }
    }
}

struct counter_set *counter_set_read(struct reader *reader, const struct draft *draft,
                                     const struct core_tables *host)
{
    struct counter_set *set = xcalloc(1, sizeof *set);
    set->pmu = draft->pmu ? read_pmu(reader, draft->pmu) : NULL;

    struct encoding encoding = {.reader = reader, .table = set->pmu, .host = host};
    read_counter(&encoding, "cycles", draft->cycles, &set->cycles);
    if (set->cycles.event_count > 1)
        reader_fault(reader, draft->cycles, "cycles must be one event, but %zu are given",
                     set->cycles.event_count);
    read_counter(&encoding, "instructions", draft->instructions, &set->instructions);
    read_counter(&encoding, "uops", draft->uops, &set->uops);
    set->uops_domain = uops_domain_read(reader, draft->uops_domain, "uops_domain");
    read_counters(&encoding, &draft->resources, &set->resources);
    read_counters(&encoding, &draft->validation, &set->validation);

    check_names_differ(reader, draft);
    set->groups = groups_flatten(reader, draft);
    set->group_count = draft->groups.count;
    set->verifications = verifications_read(reader, draft, &set->verification_count);
    return set;
}

static void free_counters(struct counter_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        counter_clear(&list->items[i]);
    free(list->items);
}

void counter_set_free(struct counter_set *set)
{
    free(set->pmu);
    counter_clear(&set->cycles);
    counter_clear(&set->instructions);
    counter_clear(&set->uops);
    free_counters(&set->resources);
    free_counters(&set->validation);
    groups_free(set->groups, set->group_count);
    verifications_free(set->verifications, set->verification_count);
    free(set);
}

static const struct event *first_unencoded(const struct counter *counters, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < counters[i].event_count; j++)
            if (!counters[i].events[j].encoded)
                return &counters[i].events[j];
    return NULL;
}

const struct event *counter_set_unencoded(const struct counter_set *set)
{
    const struct counter single[] = {set->cycles, set->instructions, set->uops};
    const struct event *event = first_unencoded(single, COUNT_OF(single));
    if (!event)
        event = first_unencoded(set->resources.items, set->resources.count);
    return event ? event : first_unencoded(set->validation.items, set->validation.count);
}
