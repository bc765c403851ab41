#include "mapping/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "conf/bounds.h"
#include "conf/reader.h"

enum {
    FORMAT_VERSION = 1
};

static void add_definitions(struct reader *reader, struct definitions *definitions,
                            const struct node *document, const char *key)
{
    const struct node *table = node_get(document, key);
    if (!table || !read_kind(reader, table, NODE_TABLE, key))
        return;
    for (size_t i = 0; i < table->count; i++) {
        const struct node *name = table->entries[i].key;
        const struct entry *first =
            entries_find(definitions->items, definitions->count, name->text);
        if (first) {
            reader_fault(reader, name, "'%s' is given twice; the first is on line %d", name->text,
                         first->key->line);
        } else if (definitions->count == LIMIT_ENTRIES) {
            reader_fault(reader, name, "the file has over %d %s", LIMIT_ENTRIES, key);
            return;
        } else {
            read_name(reader, name, "the name");
            *APPEND(definitions->items, definitions->count) = table->entries[i];
        }
    }
}

static void read_document(struct source *source, const struct node *document, bool first)
{
    static const char *const keys[] = {"version", "counter_sets", "cpus", NULL};
    struct reader reader = {.faults = &source->faults};
    const struct node *version = node_get(document, "version");
    uint64_t number;
    if (node_get(document, "model_version")) {
        reader_fault(&reader, document, "this is a model, so its name must end in .model.yaml");
        return;
    }
    if (version && read_kind(&reader, version, NODE_TEXT, "version") &&
        (!text_to_number(version->text, &number) || number != FORMAT_VERSION)) {
        /* What follows is in another format, so more faults would be noise. */
        reader_fault(&reader, version, "version '%.80s' is not supported; write 'version: %d'",
                     version->text, FORMAT_VERSION);
        return;
    }
    if (!read_table(&reader, document, "a mapping file", keys))
        return;
    if (!version && first)
        reader_fault(&reader, document, "'version: %d' is missing", FORMAT_VERSION);
    add_definitions(&reader, &source->sets, document, "counter_sets");
    add_definitions(&reader, &source->cpus, document, "cpus");
}

static struct source *source_new(const char *file)
{
    struct source *source = xcalloc(1, sizeof *source);
    source->file = xstrdup(file);
    return source;
}

struct source *source_unreadable(const char *file, const char *cause)
{
    struct source *source = source_new(file);
    faults_add(&source->faults, file, 1, "%s", cause);
    return source;
}

struct source *source_parse(const char *file, const char *text, size_t size)
{
    /* Most likely caught while being saved, which must not erase its last good version. */
    if (!size)
        return source_unreadable(file, "the file is empty; it needs at least 'version: 1'");

    struct source *source = source_new(file);
    if (size > LIMIT_FILE_BYTES) {
        faults_add(
            &source->faults, file, 1, "the file is larger than %d KiB%s", LIMIT_FILE_BYTES / 1024,
            strstr(text, "model_version:") ? "; a model's name must end in .model.yaml" : "");
        return source;
    }
    if (!tree_parse(&source->tree, source->file, text, size, &source->faults))
        return source;
    bool first = true;
    for (size_t i = 0; i < source->tree.document_count; i++) {
        const struct node *document = source->tree.documents[i].value;
        if (document->kind == NODE_NULL)
            continue;
        read_document(source, document, first);
        first = false;
    }
    return source;
}

void source_free(struct source *source)
{
    if (!source)
        return;
    faults_free(&source->faults);
    free(source->sets.items);
    free(source->cpus.items);
    tree_free(&source->tree);
    free(source->file);
    free(source);
}

const struct entry *source_find_set(const struct source *source, const char *name)
{
    return source ? entries_find(source->sets.items, source->sets.count, name) : NULL;
}
