#include "model/class_reader.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

bool read_flag(struct reader *reader, const struct node *node, const char *what)
{
    static const char *const words[] = {"false", "true", NULL};
    return read_word(reader, node, what, words) == 1;
}

bool read_form_name(struct reader *reader, const struct node *node)
{
    if (!read_kind(reader, node, NODE_TEXT, "a form"))
        return false;
    size_t length = strspn(node->text, "abcdefghijklmnopqrstuvwxyz0123456789 ,[]{}+*_");
    return (length && !node->text[length] && length < FORM_NAME_BYTES) ||
           reader_fault(reader, node, "'%.80s' is not the name of a form, such as 'add r64, r64'",
                        node->text);
}

static int read_set(struct reader *reader, const struct node *node, const struct model *model)
{
    if (!node || !read_kind(reader, node, NODE_TEXT, "a port set"))
        return NO_SET;
    struct suggestion nearest = {.word = node->text};
    for (unsigned i = 0; i < model->set_count; i++)
        if (strcmp(model->sets[i].name.text, node->text) == 0)
            return (int)i;
    for (unsigned i = 0; i < model->set_count; i++)
        suggestion_offer(&nearest, model->sets[i].name.text);
    reader_unknown(reader, node, "port set", &nearest);
    return NO_SET;
}

static void read_uops(struct reader *reader, const struct node *table, const struct model *model,
                      struct form_class *class)
{
    if (!read_kind(reader, table, NODE_TABLE, "uops"))
        return;
    uint32_t total = 0;
    for (size_t i = 0; i < table->count && i < MAX_CLASS_SETS; i++) {
        struct set_use use = {.set = read_set(reader, table->entries[i].key, model)};
        if (use.set != NO_SET && read_whole(reader, table->entries[i].value, "a count of uops", 1,
                                            MAX_CLASS_UOPS, &use.uops))
            class->uses[class->use_count++] = use;
        total += use.uops;
    }
    if (table->count > MAX_CLASS_SETS || total > MAX_CLASS_UOPS)
        reader_fault(reader, table, "a class may have %d uops, on %d port sets", MAX_CLASS_UOPS,
                     MAX_CLASS_SETS);
}

static void read_pair(struct reader *reader, const struct entry *entry, struct pair_latency *pair)
{
    int end = 0;
    _Static_assert(OPERAND_LABEL_BYTES == 16, "the format has the labels' length");
    if (sscanf(entry->key->text, "%15[a-z0-9] -> %15[a-z0-9]%n", pair->from, pair->to, &end) != 2 ||
        entry->key->text[end])
        reader_fault(reader, entry->key, "'%.80s' is not a pair of operands, such as 'op2 -> op1'",
                     entry->key->text);
    read_whole(reader, entry->value, "a latency", 0, MAX_CLASS_CYCLES, &pair->cycles);
}

static void read_latency(struct reader *reader, const struct node *node, struct form_class *class)
{
    class->has_pairs = !node || node->kind == NODE_TABLE;
    if (!class->has_pairs)
        read_whole(reader, node, "latency", 0, MAX_CLASS_CYCLES, &class->latency);
    else if (node && node->count > MAX_CLASS_LATENCIES)
        reader_fault(reader, node, "a class may have %d latencies", MAX_CLASS_LATENCIES);
    else
        for (size_t i = 0; node && i < node->count; i++)
            read_pair(reader, &node->entries[i], &class->pairs[class->pair_count++]);
}

static void read_busy(struct reader *reader, const struct node *table, struct form_class *class)
{
    if (!read_kind(reader, table, NODE_TABLE, "busy"))
        return;
    if (table->count != 1) {
        reader_fault(reader, table, "busy names one unit, as in {divider: 6}");
        return;
    }
    double cycles = 0;
    class->unit =
        SERIAL_DIVIDER + read_word(reader, table->entries->key, "unit", serial_unit_names);
    read_real(reader, table->entries->value, "a unit's cycles", 0, MAX_CLASS_CYCLES, &cycles);
    class->unit_cycles = (float)cycles;
}

static void read_forms(struct reader *reader, const struct node *list, struct model *model)
{
    for (size_t i = 0, count = read_count(reader, list, "forms"); i < count; i++)
        if (read_form_name(reader, node_item(list, i)))
            *APPEND(model->forms, model->form_count) =
                (struct model_form){xstrdup(node_item(list, i)->text), model->class_count - 1};
}

static void read_class(struct reader *reader, const struct node *table, struct model *model)
{
    static const char *const keys[] = {"slots",     "load",    "uops",   "store",
                                       "busy",      "latency", "fuses",  "eliminated",
                                       "uncertain", "forms",   "domain", NULL};
    if (!read_table(reader, table, "a class", keys))
        return;
    struct form_class *class = APPEND(model->classes, model->class_count);
    const struct node *node;
    class->slots = 1;
    if ((node = node_get(table, "slots")))
        read_whole(reader, node, "slots", 1, MAX_CLASS_SLOTS, &class->slots);
    class->load_set = read_set(reader, node_get(table, "load"), model);
    class->store_set = read_set(reader, node_get(table, "store"), model);
    if ((node = node_get(table, "uops")))
        read_uops(reader, node, model, class);
    if ((node = node_get(table, "busy")))
        read_busy(reader, node, class);
    if ((node = node_get(table, "domain")))
        class->domain = DOMAIN_INTEGER + read_word(reader, node, "domain", domain_names);
    read_latency(reader, node_get(table, "latency"), class);
    class->fuses = (node = node_get(table, "fuses")) && read_flag(reader, node, "fuses");
    class->is_eliminated =
        (node = node_get(table, "eliminated")) && read_flag(reader, node, "eliminated");
    class->is_uncertain =
        (node = node_get(table, "uncertain")) && read_flag(reader, node, "uncertain");
    if ((node = node_get(table, "forms")))
        read_forms(reader, node, model);
    else
        reader_fault(reader, table, "a class needs 'forms'");
}

void classes_read(struct reader *reader, const struct node *list, struct model *model)
{
    if (!read_kind(reader, list, NODE_LIST, "classes"))
        return;
    for (size_t i = 0; i < list->count && !faults_full(reader->faults, list->file); i++)
        read_class(reader, list->entries[i].value, model);
    if (reader->failed)
        return;
    model_sort_forms(model);
    for (size_t i = 1; i < model->form_count; i++) {
        const struct model_form *form = &model->forms[i];
        const struct node *first = list->entries[form[-1].class].value;
        if (strcmp(form[-1].name, form->name) == 0)
            reader_fault(reader, list->entries[form->class].value,
                         "'%s' is also in the class on line %d", form->name, first->line);
    }
}
