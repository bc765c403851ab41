#include "mapping/link.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "mapping/cpu.h"

struct linked_set {
    const struct entry *definition;
    size_t input;
    bool replaced; /* by a later file; it is still checked, as far as it can be on its own */
    bool failed;
    struct draft draft;
    const struct counter_set *set; /* the catalog's; NULL until it is resolved */
};

struct linker {
    const struct link_input *inputs;
    size_t input_count;
    struct linked_set *sets;
    size_t set_count;
    struct catalog *catalog;
    struct fault_list *faults;
    struct link_failure *failure;
    bool failed;
};

static struct linked_set *find_set(const struct linker *linker, const struct node *name)
{
    for (size_t i = linker->set_count; name && name->kind == NODE_TEXT && i-- > 0;)
        if (strcmp(linker->sets[i].definition->key->text, name->text) == 0)
            return &linker->sets[i];
    return NULL;
}

static const struct node *parent_name(const struct linked_set *set)
{
    return set ? node_get(set->definition->value, "extends") : NULL;
}

/* Keeps the first failure. `name` is the set that the failed definition builds on, or NULL. */
static void note_failure(struct linker *linker, const struct reader *reader, size_t input,
                         const struct node *name)
{
    if (!reader->failed || linker->failed)
        return;
    linker->failed = true;
    struct link_failure *failure = linker->failure;
    *failure = (struct link_failure){.input = input, .inherited = reader->inherited};
    for (;
         name && name->kind == NODE_TEXT && failure->ancestor_count < COUNT_OF(failure->ancestors);
         name = parent_name(find_set(linker, name)))
        failure->ancestors[failure->ancestor_count++] = name->text;
}

static struct linked_set *require_set(const struct linker *linker, struct reader *reader,
                                      const struct node *name, const char *what)
{
    if (!read_kind(reader, name, NODE_TEXT, what))
        return NULL;
    struct linked_set *set = find_set(linker, name);
    if (set)
        return set;
    for (size_t i = 0; i < linker->input_count; i++) {
        const struct source *refused = linker->inputs[i].refused;
        if (source_find_set(refused, name->text)) {
            reader_fault(reader, name, "the counter set '%s' is in %s, which has a fault",
                         name->text, refused->file);
            return NULL;
        }
    }
    struct suggestion nearest = {.word = name->text};
    for (size_t i = 0; i < linker->set_count; i++)
        if (linker->sets[i].definition->key != reader->subject)
            suggestion_offer(&nearest, linker->sets[i].definition->key->text);
    reader_unknown(reader, name, "counter set", &nearest);
    return NULL;
}

/* Whether the chain of `extends` from a set ends, and soon enough. */
static bool check_ancestry(const struct linker *linker, struct reader *reader,
                           const struct linked_set *set)
{
    const struct linked_set *chain[LIMIT_ANCESTORS + 1] = {set};
    for (size_t length = 1;; length++) {
        const struct linked_set *next = find_set(linker, parent_name(chain[length - 1]));
        if (!next)
            return true;
        if (next == set) {
            AUTO_BUFFER struct buffer cycle = {0};
            for (size_t i = 0; i < length; i++)
                buffer_printf(&cycle, "%s -> ", chain[i]->definition->key->text);
            return reader_fault(reader, parent_name(set), "extends forms a cycle: %s%s", cycle.data,
                                set->definition->key->text);
        }
        /* A cycle further up is reported by the sets in it. */
        for (size_t i = 1; i < length; i++)
            if (chain[i] == next)
                return true;
        if (length == COUNT_OF(chain))
            return reader_fault(reader, parent_name(set),
                                "extends forms a cycle, or a chain of over %d sets",
                                LIMIT_ANCESTORS);
        chain[length] = next;
    }
}

static const struct counter_set *add_set(struct linker *linker, struct reader *reader,
                                         const struct draft *draft, const struct core_tables *host)
{
    struct counter_set *set = counter_set_read(reader, draft, host);
    struct catalog *catalog = linker->catalog;
    catalog->sets = memory_grow(catalog->sets, catalog->set_count, sizeof(struct counter_set *));
    catalog->sets[catalog->set_count++] = set;
    return set;
}

static void resolve_set(struct linker *linker, struct linked_set *set)
{
    if (set->set)
        return;
    struct reader reader = {.faults = linker->faults, .subject = set->definition->key};
    const struct node *name = parent_name(set);
    struct linked_set *parent = NULL;
    if (name && !set->replaced && check_ancestry(linker, &reader, set))
        parent = require_set(linker, &reader, name, "extends");
    if (parent)
        resolve_set(linker, parent);

    draft_build(&set->draft, &reader, set->definition->value, parent ? &parent->draft : NULL,
                name && !parent);
    set->set = add_set(linker, &reader, &set->draft, NULL);
    set->failed = reader.failed || (parent && parent->failed);
    note_failure(linker, &reader, set->input, name);
}

static void bind_set(struct linker *linker, struct reader *reader, const struct node *name,
                     struct mapping *mapping)
{
    const struct linked_set *linked = require_set(linker, reader, name, "counters");
    if (!linked || linked->failed)
        return;
    const struct counter_set *set = linked->set;
    if (cpu_is_native(mapping) && counter_set_unencoded(set)) {
        if (!set->pmu)
            set = add_set(linker, reader, &linked->draft,
                          &(struct core_tables){.hybrid = mapping->hybrid_pmu});
        const struct event *event = counter_set_unencoded(set);
        if (event)
            reader_fault(reader, name,
                         "this CPU can match %s cores, but the event '%s' of '%s' is in no libpfm "
                         "table of that architecture",
                         architecture_name(ARCH_NATIVE), event->name, name->text);
    }
    cpu_bind(mapping, name->text, set);
}

static bool is_cpu_replaced(const struct linker *linker, size_t input, const char *name)
{
    for (size_t i = input + 1; i < linker->input_count; i++) {
        const struct source *later = linker->inputs[i].used;
        if (later && entries_find(later->cpus.items, later->cpus.count, name))
            return true;
    }
    return false;
}

static void link_cpu(struct linker *linker, size_t input, const struct entry *definition)
{
    struct reader reader = {.faults = linker->faults, .subject = definition->key};
    const struct node *counters = node_get(definition->value, "counters");
    struct mapping mapping;
    cpu_read(&reader, definition, &mapping);
    if (is_cpu_replaced(linker, input, mapping.name)) {
        cpu_clear(&mapping);
    } else {
        if (counters)
            bind_set(linker, &reader, counters, &mapping);
        *APPEND(linker->catalog->cpus, linker->catalog->cpu_count) = mapping;
    }
    note_failure(linker, &reader, input, counters);
}

static void collect_sets(struct linker *linker)
{
    for (size_t input = 0; input < linker->input_count; input++) {
        const struct source *source = linker->inputs[input].used;
        for (size_t i = 0; source && i < source->sets.count; i++) {
            struct linked_set *earlier = find_set(linker, source->sets.items[i].key);
            if (earlier)
                earlier->replaced = true;
            *APPEND(linker->sets, linker->set_count) =
                (struct linked_set){.definition = &source->sets.items[i], .input = input};
        }
    }
}

struct catalog *link_sources(const struct link_input *inputs, size_t count,
                             struct fault_list *faults, struct link_failure *failure)
{
    struct fault_list unwanted = {0};
    struct linker linker = {.inputs = inputs,
                            .input_count = count,
                            .faults = faults ? faults : &unwanted,
                            .failure = failure};
    linker.catalog = catalog_hold(xcalloc(1, sizeof *linker.catalog));

    collect_sets(&linker);
    for (size_t i = 0; i < linker.set_count && (faults || !linker.failed); i++)
        resolve_set(&linker, &linker.sets[i]);
    for (size_t input = 0; input < count && (faults || !linker.failed); input++)
        for (size_t i = 0; inputs[input].used && i < inputs[input].used->cpus.count; i++)
            link_cpu(&linker, input, &inputs[input].used->cpus.items[i]);

    for (size_t i = 0; i < linker.set_count; i++)
        draft_clear(&linker.sets[i].draft);
    free(linker.sets);
    faults_free(&unwanted);
    if (linker.failed)
        catalog_release(TAKE(linker.catalog));
    return linker.catalog;
}
