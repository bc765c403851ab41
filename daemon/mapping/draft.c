#include "mapping/draft.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "conf/bounds.h"

struct overlay {
    struct reader *reader;
    const struct draft *draft;
    const char *key;
    struct definitions *table;
};

static const struct node *lay_value(const struct node *own, const char *key,
                                    const struct node *inherited)
{
    return entries_find(own->entries, own->count, key) ? node_get(own, key) : inherited;
}

static void remove_entry(const struct overlay *overlay, const struct node *name)
{
    struct definitions *table = overlay->table;
    struct suggestion nearest = {.word = name->text};
    for (size_t i = 0; i < table->count; i++) {
        if (strcmp(table->items[i].key->text, name->text) == 0) {
            table->count--;
            memmove(&table->items[i], &table->items[i + 1],
                    (table->count - i) * sizeof(struct entry));
            return;
        }
        suggestion_offer(&nearest, table->items[i].key->text);
    }
    if (!overlay->draft->partial)
        reader_fault(overlay->reader, name,
                     "'%.80s' is empty, and there is no such entry of %s to remove%s%s%s",
                     name->text, overlay->key, nearest.best ? "; did you mean '" : "",
                     nearest.best ? nearest.best : "", nearest.best ? "'?" : "");
}

/* A replacement keeps the place of what it replaces. */
static void put_entry(const struct overlay *overlay, struct entry entry)
{
    struct definitions *table = overlay->table;
    const struct entry *old = entries_find(table->items, table->count, entry.key->text);
    if (old)
        table->items[old - table->items] = entry;
    else if (table->count < LIMIT_SET_ENTRIES)
        *APPEND(table->items, table->count) = entry;
    else
        reader_fault(overlay->reader, overlay->reader->subject, "%s has over %d entries",
                     overlay->key, LIMIT_SET_ENTRIES);
}

/* Copies what is inherited, and gives the set's own changes to it, if any. */
static const struct node *inherit(const struct overlay *overlay,
                                  const struct definitions *inherited, enum node_kind kind)
{
    const struct node *own = overlay->draft->own;
    const struct entry *entry = entries_find(own->entries, own->count, overlay->key);
    if (entry && entry->value->kind == NODE_NULL)
        return NULL;
    for (size_t i = 0; i < inherited->count; i++)
        *APPEND(overlay->table->items, overlay->table->count) = inherited->items[i];
    return entry && read_kind(overlay->reader, entry->value, kind, overlay->key) ? entry->value
                                                                                 : NULL;
}

static void lay_table(struct overlay overlay, const struct definitions *inherited)
{
    const struct node *changes = inherit(&overlay, inherited, NODE_TABLE);
    for (size_t i = 0; changes && i < changes->count; i++) {
        struct entry entry = changes->entries[i];
        if (entry.value->kind == NODE_NULL)
            remove_entry(&overlay, entry.key);
        else if (read_name(overlay.reader, entry.key, "the name"))
            put_entry(&overlay, entry);
    }
}

/* The name of the snippet at `index`, if it has one of its own. */
static const struct node *snippet_name(struct reader *reader, const struct node *list, size_t index)
{
    static const char *const keys[] = {"name", "asm", "expect", NULL};
    const struct node *snippet = list->entries[index].value, *name = node_get(snippet, "name");
    if (!read_table(reader, snippet, "an entry of verify", keys))
        return NULL;
    if (!name) {
        reader_fault(reader, snippet, "an entry of verify needs a 'name'");
        return NULL;
    }
    if (!read_kind(reader, name, NODE_TEXT, "name"))
        return NULL;
    for (size_t i = 0; i < index; i++) {
        const struct node *other = node_get(list->entries[i].value, "name");
        if (other && other->kind == NODE_TEXT && strcmp(other->text, name->text) == 0) {
            reader_fault(reader, name, "'%.80s' is given twice; the first is on line %d",
                         name->text, other->line);
            return NULL;
        }
    }
    return name;
}

static void lay_snippets(struct overlay overlay, const struct definitions *inherited)
{
    const struct node *changes = inherit(&overlay, inherited, NODE_LIST);
    for (size_t i = 0, count = changes ? read_count(overlay.reader, changes, "verify") : 0;
         i < count; i++) {
        const struct node *name = snippet_name(overlay.reader, changes, i);
        if (!name)
            continue;
        const struct node *snippet = changes->entries[i].value;
        const struct entry *assembly = entries_find(snippet->entries, snippet->count, "asm");
        if (assembly && assembly->value->kind == NODE_NULL)
            remove_entry(&overlay, name);
        else
            put_entry(&overlay, (struct entry){name, snippet});
    }
}

static size_t weigh(const struct definitions *table)
{
    size_t weight = 0;
    for (size_t i = 0; i < table->count; i++)
        weight += table->items[i].value->weight;
    return weight;
}

void draft_build(struct draft *draft, struct reader *reader, const struct node *table,
                 const struct draft *parent, bool partial)
{
    static const char *const keys[] = {"extends", "pmu",         "cycles", "instructions",
                                       "uops",    "resources",   "groups", "validation",
                                       "verify",  "uops_domain", NULL};
    static const struct draft nothing;
    const struct draft *base = parent ? parent : &nothing;
    *draft = (struct draft){.own = table, .partial = partial || base->partial};
    if (!read_table(reader, table, "a counter set", keys)) {
        draft->partial = true;
        return;
    }
    draft->pmu = lay_value(table, "pmu", base->pmu);
    draft->cycles = lay_value(table, "cycles", base->cycles);
    draft->instructions = lay_value(table, "instructions", base->instructions);
    draft->uops = lay_value(table, "uops", base->uops);
    draft->uops_domain = lay_value(table, "uops_domain", base->uops_domain);
    lay_table((struct overlay){reader, draft, "resources", &draft->resources}, &base->resources);
    lay_table((struct overlay){reader, draft, "groups", &draft->groups}, &base->groups);
    lay_table((struct overlay){reader, draft, "validation", &draft->validation}, &base->validation);
    lay_snippets((struct overlay){reader, draft, "verify", &draft->verify}, &base->verify);

    /* Inheritance multiplies a file's size, as aliases do. */
    if (weigh(&draft->resources) + weigh(&draft->groups) + weigh(&draft->validation) +
            weigh(&draft->verify) >
        LIMIT_SET_WEIGHT) {
        reader_fault(reader, reader->subject, "the counter set has over %d values",
                     LIMIT_SET_WEIGHT);
        draft_clear(draft);
        draft->partial = true;
    }
}

void draft_clear(struct draft *draft)
{
    free(draft->resources.items);
    free(draft->groups.items);
    free(draft->validation.items);
    free(draft->verify.items);
    *draft = (struct draft){0};
}
