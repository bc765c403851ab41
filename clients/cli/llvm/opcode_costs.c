#include "llvm/opcode_costs.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "util/figures.h"
#include "util/print.h"
#include "llvm/opcodes.h"

/* A model has one form for all branches of a kind. */
static const char *const branches[][2] = {
    {"jcc", "JCC_1"},  {"jcc", "JCC_4"},          {"jmp", "JMP_1"},    {"jmp", "JMP_4"},
    {"jmp", "JMP64r"}, {"call", "CALL64pcrel32"}, {"call", "CALL64r"}, {"ret", "RET64"},
};

/* The longest from one input, or with NULL from any; or -1 if there is none. The time through
 * memory to a later load is not the instruction's. */
static double latency_from(const json_t *class, const char *label, double load)
{
    const json_t *pairs = json_object_get(class, "latencies");
    if (!json_is_array(pairs))
        return number_in(class, "latency") + (label ? 0 : load);
    double longest = -1;
    size_t i;
    json_t *pair;
    json_array_foreach (pairs, i, pair)
        if ((!label || has_text(pair, "from", label)) && !has_text(pair, "to", "memory"))
            longest = fmax(longest, number_in(pair, "cycles") +
                                        (has_text(pair, "from", "memory") ? load : 0));
    return longest;
}

static double write_latency(const json_t *class, double load)
{
    double latency = fmax(latency_from(class, NULL, load), load);
    return fmax(latency, json_text(class, "store", NULL) ||
                             json_object_size(json_object_get(class, "uops")));
}

/* Without the zeros at its end. */
static json_t *read_advances(const json_t *class, const json_t *reads, double load)
{
    json_t *advances = json_array();
    size_t zeros = 0;
    for (size_t i = 0; i < json_array_size(reads); i++) {
        const char *label = json_string_value(json_array_get(reads, i));
        double own = label ? latency_from(class, label, load) : 0;
        double advance = !label || strcmp(label, "address") == 0 ? 0
                         : own < 0                               ? load
                         : json_text(class, "store", NULL)       ? load
                                                                 : write_latency(class, load) - own;
        zeros += advance <= 0;
        for (; advance > 0 && zeros; zeros--)
            json_array_append_new(advances, json_integer(0));
        if (advance > 0)
            json_array_append_new(advances, json_integer((json_int_t)advance));
    }
    return advances;
}

static void add_uops(json_t *uops, const char *set, double count)
{
    if (set)
        json_object_set_new(uops, set, json_integer((json_int_t)(number_in(uops, set) + count)));
}

static json_t *describe(const json_t *model, const json_t *class, const json_t *reads)
{
    const json_t *memory = json_object_get(json_object_get(model, "parameters"), "memory");
    double load = json_text(class, "load", NULL) ? number_in(memory, "load_latency") : 0;
    json_t *ports = json_object(), *count;
    const char *set;
    add_uops(ports, json_text(class, "load", NULL), 1);
    json_object_foreach (json_object_get(class, "uops"), set, count)
        add_uops(ports, set, json_number_value(count));
    add_uops(ports, json_text(class, "store", NULL), 1);
    return json_pack(
        "{sO si so sO so sO sb sb sO sO}", "uops", json_object_get(class, "slots"), "latency",
        (int)write_latency(class, load), "read_advances", read_advances(class, reads, load),
        "throughput", json_object_get(class, "throughput"), "ports", ports, "busy",
        json_object_get(class, "busy"), "loads", load > 0, "stores",
        json_text(class, "store", NULL) != NULL, "eliminated", json_object_get(class, "eliminated"),
        "uncertain", json_object_get(class, "uncertain"));
}

/* Of several forms, an opcode takes the figures of the one with the shortest name. */
static void add_opcode(json_t *costs, const char *opcode, const char *form, json_t *own)
{
    AUTO_JSON json_t *entry = own;
    json_t *earlier = json_object_get(costs, opcode);
    AUTO_JSON json_t *forms =
        earlier ? json_incref(json_object_get(earlier, "forms")) : json_array();
    const char *first = json_string_value(json_array_get(forms, 0));
    bool is_plainest = !first || strlen(form) < strlen(first);
    bool varies = earlier &&
                  (json_is_true(json_object_get(earlier, "forms_differ")) ||
                   number_in(earlier, "latency") != number_in(entry, "latency") ||
                   !json_equal(json_object_get(earlier, "ports"), json_object_get(entry, "ports")));
    json_array_insert_new(forms, is_plainest ? 0 : json_array_size(forms), json_string(form));
    if (is_plainest)
        json_object_set(costs, opcode, entry);
    json_object_update_new(json_object_get(costs, opcode),
                           json_pack("{sO sb}", "forms", forms, "forms_differ", varies));
}

/* The case of one register in both sources, where that waits for neither. */
static json_t *describe_idiom(const json_t *model, const json_t *class, const json_t *named)
{
    const char *last = json_string_value(json_array_get(json_object_get(named, "reads"), 1));
    bool has_result = json_array_size(json_object_get(named, "operands")) == 3;
    if (!class || !last || !has_result || latency_from(class, last, 0) >= 0)
        return json_null();
    return describe(model, class, NULL);
}

json_t *opcode_costs(const json_t *model, json_t *classes, const json_t *known)
{
    json_t *costs = json_object(), *class;
    const char *form;
    json_object_foreach (classes, form, class) {
        const json_t *named = opcodes_find(known, form);
        if (!named)
            continue;
        AUTO_FREE char *same = xasprintf("%s {same}", form);
        json_t *entry = describe(model, class, json_object_get(named, "reads"));
        json_object_set_new(entry, "idiom",
                            describe_idiom(model, json_object_get(classes, same), named));
        add_opcode(costs, json_text(named, "opcode", ""), form, entry);
    }
    for (size_t i = 0; i < COUNT_OF(branches); i++) {
        if (!(class = json_object_get(classes, branches[i][0])))
            continue;
        json_t *entry = describe(model, class, NULL);
        json_object_set_new(entry, "idiom", json_null());
        add_opcode(costs, branches[i][1], branches[i][0], entry);
    }
    return costs;
}
