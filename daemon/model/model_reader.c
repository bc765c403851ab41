#include "model/model_reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/class_reader.h"

enum {
    LONGEST_REMARK = 200
};

static char *read_remark(struct reader *reader, const struct node *table, const char *key)
{
    const struct node *node = node_get(table, key);
    if (!node || !read_kind(reader, node, NODE_TEXT, key))
        return NULL;
    char *text = xstrndup(node->text, LONGEST_REMARK);
    text_make_printable(text);
    return text;
}

static void read_origin(struct reader *reader, const struct node *table,
                        struct model_origin *origin)
{
    static const char *const keys[] = {"cpu",         "date",    "uopd", "method",
                                       "experiments", "seconds", NULL};
    if (!read_table(reader, table, "learnt", keys))
        return;
    origin->cpu = read_remark(reader, table, "cpu");
    origin->date = read_remark(reader, table, "date");
    origin->version = read_remark(reader, table, "uopd");
    origin->method = read_remark(reader, table, "method");
    const struct node *node;
    if ((node = node_get(table, "experiments")))
        read_whole(reader, node, "experiments", 0, INT32_MAX, &origin->experiments);
    if ((node = node_get(table, "seconds")))
        read_whole(reader, node, "seconds", 0, INT32_MAX, &origin->seconds);
}

/* Of that section, or of any if it is MODEL_SECTIONS. Gives MODEL_PARAMETERS after a fault. */
static enum model_parameter read_parameter_name(struct reader *reader, const struct node *node,
                                                enum model_section section)
{
    if (!read_kind(reader, node, NODE_TEXT, "a parameter"))
        return MODEL_PARAMETERS;
    enum model_parameter found = parameter_find(node->text);
    struct suggestion nearest = {.word = node->text};
    if (found == MODEL_PARAMETERS) {
        for (enum model_parameter each = 0; each < MODEL_PARAMETERS; each++)
            suggestion_offer(&nearest, parameter_descriptions[each].name);
        reader_unknown(reader, node, "parameter", &nearest);
    } else if (section != MODEL_SECTIONS && parameter_descriptions[found].section != section) {
        reader_fault(reader, node, "'%s' belongs under '%s'", node->text,
                     model_section_names[parameter_descriptions[found].section]);
    }
    return found;
}

static double read_parameter(struct reader *reader, const struct node *node,
                             enum model_parameter parameter)
{
    const char *name = parameter_descriptions[parameter].name;
    if (parameter_descriptions[parameter].unit == YES_OR_NO)
        return read_flag(reader, node, name);
    if (!read_kind(reader, node, NODE_TEXT, name))
        return 0;
    char *end = node->text + strlen(node->text);
    bool is_zero = strcmp(node->text, "none") == 0 || strcmp(node->text, "unbounded") == 0;
    double value = is_zero ? 0 : strtod(node->text, &end);
    if (*end || end == node->text || !parameter_allows(parameter, value)) {
        AUTO_FREE char *range = parameter_range_text(parameter);
        reader_fault(reader, node, "%s must be %s, not '%.80s'", name, range, node->text);
    }
    return value;
}

static void read_section(struct reader *reader, const struct node *table,
                         enum model_section section, struct model *model)
{
    if (!read_kind(reader, table, NODE_TABLE, model_section_names[section]))
        return;
    for (const struct entry *entry = table->entries; entry < table->entries + table->count;
         entry++) {
        enum model_parameter parameter = read_parameter_name(reader, entry->key, section);
        if (parameter != MODEL_PARAMETERS)
            model->parameters[parameter] = read_parameter(reader, entry->value, parameter);
    }
}

static void read_uncertain(struct reader *reader, const struct node *list, struct model *model)
{
    for (size_t i = 0; i < (list->kind == NODE_LIST ? list->count : 1); i++) {
        enum model_parameter parameter =
            read_parameter_name(reader, node_item(list, i), MODEL_SECTIONS);
        if (parameter != MODEL_PARAMETERS)
            model->uncertain |= 1ULL << parameter;
    }
}

static void read_ports(struct reader *reader, const struct node *list, struct model *model)
{
    size_t count = read_count(reader, list, "ports");
    if (count > MAX_MODEL_PORTS)
        reader_fault(reader, list, "a model may have %d ports", MAX_MODEL_PORTS);
    for (size_t i = 0; i < count && i < MAX_MODEL_PORTS; i++) {
        const char *name = read_name(reader, node_item(list, i), "a port");
        for (unsigned j = 0; name && j < model->port_count; j++)
            if (strcmp(model->ports[j].text, name) == 0)
                reader_fault(reader, node_item(list, i), "the port '%s' is given twice", name);
        if (name)
            COPY_TEXT(model->ports[model->port_count].text, name);
        model->port_count += name != NULL;
    }
}

static uint32_t read_members(struct reader *reader, const struct node *list,
                             const struct model *model)
{
    const char *names[MAX_MODEL_PORTS + 1] = {0};
    for (unsigned i = 0; i < model->port_count; i++)
        names[i] = model->ports[i].text;
    uint32_t ports = 0;
    for (size_t i = 0, count = read_count(reader, list, "ports"); i < count; i++) {
        int port = read_word(reader, node_item(list, i), "port", names);
        ports |= port < 0 ? 0 : 1U << port;
    }
    return ports;
}

static void read_port_set(struct reader *reader, const struct entry *entry, struct model *model)
{
    static const char *const keys[] = {"ports", "blocker", NULL};
    const char *name = read_name(reader, entry->key, "a port set");
    if (!name || !read_table(reader, entry->value, name, keys))
        return;
    struct model_port_set *set = &model->sets[model->set_count++];
    COPY_TEXT(set->name.text, name);
    const struct node *node = node_get(entry->value, "ports");
    if (node)
        set->ports = read_members(reader, node, model);
    else
        reader_fault(reader, entry->key, "the port set '%s' needs 'ports'", name);
    if ((node = node_get(entry->value, "blocker")) && read_form_name(reader, node))
        COPY_TEXT(set->blocker, node->text);
}

static void read_port_sets(struct reader *reader, const struct node *table, struct model *model)
{
    if (!read_kind(reader, table, NODE_TABLE, "port_sets"))
        return;
    if (table->count > MAX_MODEL_PORT_SETS)
        reader_fault(reader, table, "a model may have %d port sets", MAX_MODEL_PORT_SETS);
    for (size_t i = 0; i < table->count && i < MAX_MODEL_PORT_SETS; i++)
        read_port_set(reader, &table->entries[i], model);
}

static void read_header(struct reader *reader, const struct node *document,
                        struct model_header *header)
{
    const struct node *node = node_get(document, "name");
    if (!node)
        reader_fault(reader, document, "a model needs a 'name'");
    else if (read_name(reader, node, "the name"))
        header->name = xstrdup(node->text);
    node = node_get(document, "match");
    for (size_t i = 0, count = node ? read_count(reader, node, "match") : 0; i < count; i++)
        match_read(reader, node_item(node, i), APPEND(header->matches, header->match_count));
}

static bool read_version(struct reader *reader, const struct node *document)
{
    const struct node *node = node_get(document, "model_version");
    uint64_t number;
    if (!node)
        return reader_fault(reader, document, "'model_version: %d' is missing", MODEL_VERSION);
    return read_kind(reader, node, NODE_TEXT, "model_version") &&
           ((text_to_number(node->text, &number) && number == MODEL_VERSION) ||
            reader_fault(reader, node, "model_version '%.80s' is not supported; this uopd reads %d",
                         node->text, MODEL_VERSION));
}

static void read_document(struct reader *reader, const struct node *document,
                          struct model_header *header, struct model *model)
{
    static const char *const keys[] = {
        "model_version", "name",      "match", "learnt",    "front_end", "rename", "memory",
        "sizes",         "uncertain", "ports", "port_sets", "classes",   NULL};
    if (!read_version(reader, document) || !read_table(reader, document, "a model", keys))
        return;
    read_header(reader, document, header);
    const struct node *node;
    if ((node = node_get(document, "learnt")))
        read_origin(reader, node, &model->origin);
    for (enum model_section section = 0; section < MODEL_SECTIONS; section++)
        if ((node = node_get(document, model_section_names[section])))
            read_section(reader, node, section, model);
    if (!node_get(node_get(document, "rename"), "width"))
        reader_fault(reader, document, "a model needs a 'width' under 'rename'");
    if ((node = node_get(document, "uncertain")))
        read_uncertain(reader, node, model);
    if ((node = node_get(document, "ports")))
        read_ports(reader, node, model);
    if ((node = node_get(document, "port_sets")))
        read_port_sets(reader, node, model);
    if ((node = node_get(document, "classes")))
        classes_read(reader, node, model);
    else
        reader_fault(reader, document, "a model needs 'classes'");
}

bool model_read(const char *path, const struct buffer *text, struct model_header *header,
                struct model *model, struct fault_list *faults)
{
    if (text->size > LIMIT_MODEL_BYTES)
        return faults_add(faults, path, 1, "the file is larger than %d MiB",
                          LIMIT_MODEL_BYTES >> 20);
    __attribute__((cleanup(tree_free))) struct tree tree = {.is_model = true};
    size_t before = faults->count;
    if (!tree_parse(&tree, path, buffer_text(text), text->size, faults))
        return false;
    if (tree.document_count != 1 || tree.documents->value->kind == NODE_NULL)
        return faults_add(faults, path, 1, "%s",
                          tree.document_count > 1 ? "a model is one YAML document"
                                                  : "the file is empty");
    struct reader reader = {.faults = faults};
    read_document(&reader, tree.documents->value, header, model);
    return !reader.failed && faults->count == before;
}
