/* Built from libyaml's events: its own document loader bounds neither depth nor aliases. */
#include "conf/tree.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/memory.h"
#include "conf/bounds.h"

#define AUTO_EVENT __attribute__((cleanup(yaml_event_delete)))

struct anchor {
    char *name;
    const struct node *node;
};

struct open_node {
    struct node *node;
    const struct node *key;    /* waiting for its value */
    const struct node *merged; /* the value of `<<` */
};

struct builder {
    struct tree *tree;
    const char *file;
    struct fault_list *faults;
    struct open_node open[LIMIT_NESTING];
    size_t depth;
    struct anchor *anchors;
    size_t anchor_count;
    size_t weight;
    int line; /* of the current event */
};

#define FAIL(builder, ...) \
    faults_add((builder)->faults, (builder)->file, (builder)->line, __VA_ARGS__)

const struct entry *entries_find(const struct entry *entries, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(entries[i].key->text, key) == 0)
            return &entries[i];
    return NULL;
}

const struct node *node_get(const struct node *table, const char *key)
{
    if (!table || table->kind != NODE_TABLE)
        return NULL;
    const struct entry *entry = entries_find(table->entries, table->count, key);
    return entry && entry->value->kind != NODE_NULL ? entry->value : NULL;
}

static struct node *new_node(struct builder *builder, enum node_kind kind)
{
    struct node *node = xcalloc(1, sizeof *node);
    *node = (struct node){.kind = kind,
                          .line = builder->line,
                          .file = builder->file,
                          .weight = 1,
                          .earlier = builder->tree->latest};
    builder->tree->latest = node;
    return node;
}

static bool spend(struct builder *builder, size_t weight)
{
    builder->weight += weight;
    size_t most = builder->tree->is_model ? LIMIT_MODEL_WEIGHT : LIMIT_FILE_WEIGHT;
    return builder->weight <= most ||
           FAIL(builder, "the file has over %zu values once its aliases are expanded", most);
}

/* Accounts for a node that the text spells out. */
static bool declare(struct builder *builder, const struct node *node, const yaml_char_t *anchor)
{
    if (anchor && builder->anchor_count == LIMIT_ENTRIES)
        return FAIL(builder, "the file has over %d anchors", LIMIT_ENTRIES);
    if (anchor)
        *APPEND(builder->anchors, builder->anchor_count) =
            (struct anchor){xstrdup((const char *)anchor), node};
    return spend(builder, node->weight);
}

static bool add_entry(struct builder *builder, struct node *parent, struct entry entry)
{
    size_t most =
        builder->tree->is_model && parent->kind == NODE_LIST ? LIMIT_MODEL_ENTRIES : LIMIT_ENTRIES;
    if (parent->count == most)
        return FAIL(builder, "a list or table has over %zu entries", most);
    *APPEND(parent->entries, parent->count) = entry;
    return true;
}

static bool add_pair(struct builder *builder, struct open_node *open, const struct node *value)
{
    const struct node *key = TAKE(open->key);
    const struct entry *first = entries_find(open->node->entries, open->node->count, key->text);
    if (first)
        faults_add(builder->faults, builder->file, key->line,
                   "'%s' is given twice; the first is on line %d", key->text, first->key->line);
    else if (key->merges && open->merged)
        faults_add(builder->faults, builder->file, key->line,
                   "'<<' is given twice; merge several tables with '<<: [*a, *b]'");
    else if (key->merges)
        open->merged = value;
    else
        return add_entry(builder, open->node, (struct entry){key, value});
    return true;
}

/* Hands a finished node to the list, table or document that it stands in. */
static bool place(struct builder *builder, const struct node *node)
{
    if (!builder->depth) {
        APPEND(builder->tree->documents, builder->tree->document_count)->value = node;
        return true;
    }
    struct open_node *open = &builder->open[builder->depth - 1];
    open->node->weight += node->weight;
    if (open->node->kind == NODE_LIST)
        return add_entry(builder, open->node, (struct entry){.value = node});
    if (open->key)
        return add_pair(builder, open, node);
    open->key = node;
    return node->kind == NODE_TEXT || FAIL(builder, "a key must be a name");
}

static bool spells_null(const char *text)
{
    return !*text || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0;
}

static bool take_scalar(struct builder *builder, const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    const char *tag = (const char *)event->data.scalar.tag;
    if (strlen(text) != event->data.scalar.length)
        return FAIL(builder, "a value holds a NUL character");
    bool plain = event->data.scalar.plain_implicit;
    bool null = tag ? strcmp(tag, YAML_NULL_TAG) == 0 : plain && spells_null(text);

    struct node *node = new_node(builder, null ? NODE_NULL : NODE_TEXT);
    node->text = xstrdup(text);
    node->weight += event->data.scalar.length / BYTES_PER_WEIGHT;
    node->merges =
        tag ? strcmp(tag, "tag:yaml.org,2002:merge") == 0 : plain && strcmp(text, "<<") == 0;
    return declare(builder, node, event->data.scalar.anchor) && place(builder, node);
}

static bool take_alias(struct builder *builder, const char *name)
{
    const struct node *node = NULL;
    for (size_t i = 0; i < builder->anchor_count; i++)
        if (strcmp(builder->anchors[i].name, name) == 0)
            node = builder->anchors[i].node;
    if (!node)
        return FAIL(builder, "the alias *%s has no anchor &%s before it", name, name);
    for (size_t i = 0; i < builder->depth; i++)
        if (builder->open[i].node == node)
            return FAIL(builder, "the alias *%s stands inside its own anchor", name);
    return spend(builder, node->weight) && place(builder, node);
}

static bool open_collection(struct builder *builder, enum node_kind kind, const yaml_char_t *anchor)
{
    if (builder->depth == LIMIT_NESTING)
        return FAIL(builder, "lists and tables are nested over %d deep", LIMIT_NESTING);
    struct node *node = new_node(builder, kind);
    builder->open[builder->depth++] = (struct open_node){.node = node};
    return declare(builder, node, anchor);
}

static bool merge_table(struct builder *builder, struct node *table, const struct node *other)
{
    if (other->kind != NODE_TABLE)
        return faults_add(builder->faults, builder->file, other->line,
                          "'<<' takes a table or a list of tables");
    for (size_t i = 0; i < other->count; i++)
        if (!entries_find(table->entries, table->count, other->entries[i].key->text) &&
            !add_entry(builder, table, other->entries[i]))
            return false;
    return true;
}

/* A table's own keys win over merged ones, and an earlier merged table over a later. */
static bool merge(struct builder *builder, struct node *table, const struct node *merged)
{
    if (merged->kind != NODE_LIST)
        return merge_table(builder, table, merged);
    for (size_t i = 0; i < merged->count; i++)
        if (!merge_table(builder, table, merged->entries[i].value))
            return false;
    return true;
}

static bool close_collection(struct builder *builder)
{
    if (!builder->depth)
        return FAIL(builder, "invalid YAML: a list or table ends that never began");
    struct open_node closed = builder->open[--builder->depth];
    return (!closed.merged || merge(builder, closed.node, closed.merged)) &&
           place(builder, closed.node);
}

static bool take_event(struct builder *builder, const yaml_event_t *event)
{
    builder->line = (int)event->start_mark.line + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return take_scalar(builder, event);
    case YAML_ALIAS_EVENT:
        return take_alias(builder, (const char *)event->data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(builder, NODE_LIST, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return open_collection(builder, NODE_TABLE, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_collection(builder);
    default:
        return true;
    }
}

static bool report_syntax(struct builder *builder, const yaml_parser_t *parser, const char *text,
                          size_t size)
{
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        /* These come with an offset and no line. */
        builder->line = 1;
        for (size_t i = 0; i < parser->problem_offset && i < size; i++)
            builder->line += text[i] == '\n';
        return FAIL(builder, "the file is not UTF-8 text: %s", problem);
    }
    builder->line = (int)parser->problem_mark.line + 1;
    bool at_tab = parser->buffer.pointer < parser->buffer.last && *parser->buffer.pointer == '\t';
    if (at_tab)
        return FAIL(builder, "invalid YAML: a tab cannot indent; use spaces");
    if (!parser->context)
        return FAIL(builder, "invalid YAML: %s", problem);
    return FAIL(builder, "invalid YAML: %s %s from line %zu", problem, parser->context,
                parser->context_mark.line + 1);
}

bool tree_parse(struct tree *tree, const char *file, const char *text, size_t size,
                struct fault_list *faults)
{
    struct builder builder = {.tree = tree, .file = file, .faults = faults, .line = 1};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return FAIL(&builder, "out of memory");
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);

    bool good = true;
    for (bool ended = false; good && !ended;) {
        AUTO_EVENT yaml_event_t event = {0};
        good = yaml_parser_parse(&parser, &event) ? take_event(&builder, &event)
                                                  : report_syntax(&builder, &parser, text, size);
        ended = event.type == YAML_STREAM_END_EVENT;
    }

    yaml_parser_delete(&parser);
    for (size_t i = 0; i < builder.anchor_count; i++)
        free(builder.anchors[i].name);
    free(builder.anchors);
    return good;
}

void tree_free(struct tree *tree)
{
    while (tree->latest) {
        struct node *node = tree->latest;
        tree->latest = node->earlier;
        free(node->text);
        free(node->entries);
        free(node);
    }
    free(tree->documents);
    *tree = (struct tree){0};
}
