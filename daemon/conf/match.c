#include "conf/match.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "conf/reader.h"

static const struct field {
    const char *name;
    enum architecture architecture;
    uint32_t most; /* that CPUID or MIDR_EL1 can express */
} fields[MATCH_FIELD_COUNT] = {
    [MATCH_FAMILY] = {"family", ARCH_X86_64, 0xf + 0xff},
    [MATCH_MODEL] = {"model", ARCH_X86_64, 0xff},
    [MATCH_STEPPING] = {"stepping", ARCH_X86_64, 0xf},
    [MATCH_IMPLEMENTER] = {"implementer", ARCH_AARCH64, 0xff},
    [MATCH_PART] = {"part", ARCH_AARCH64, 0xfff},
};

const char *match_field_name(enum match_field field)
{
    return fields[field].name;
}

static bool read_range(struct reader *reader, const struct node *node, const struct field *field,
                       struct range *range)
{
    if (!read_kind(reader, node, NODE_TEXT, field->name))
        return false;
    AUTO_FREE char *copy = xstrdup(node->text);
    char *end = copy, *start = strsep(&end, "-");
    uint64_t first, last;
    if (!text_to_number(text_trim(start), &first) ||
        !text_to_number(text_trim(end ? end : start), &last))
        return reader_fault(reader, node,
                            "%s '%.80s' is not a number such as 85 or 0x55, nor a range such as "
                            "0x30-0x3f",
                            field->name, node->text);
    if (first > last)
        return reader_fault(reader, node, "the %s range '%.80s' runs backwards", field->name,
                            node->text);
    if (last > field->most)
        return reader_fault(reader, node, "%s '%.80s' is above the highest possible, %#x",
                            field->name, node->text, field->most);
    *range = (struct range){first, last};
    return true;
}

static int compare_ranges(const void *a, const void *b)
{
    return (int)((const struct range *)a)->first - (int)((const struct range *)b)->first;
}

/* Gives equal sets of numbers one form, and so one hash. */
static void normalise(struct range_list *list)
{
    if (!list->count)
        return;
    qsort(list->items, list->count, sizeof *list->items, compare_ranges);
    struct range *kept = list->items;
    for (size_t i = 1; i < list->count; i++) {
        if (list->items[i].first <= kept->last + 1)
            kept->last = MAX(kept->last, list->items[i].last);
        else
            *++kept = list->items[i];
    }
    list->count = kept - list->items + 1;
}

static void read_ranges(struct reader *reader, const struct node *node, const struct field *field,
                        struct range_list *list)
{
    for (size_t i = 0, count = read_count(reader, node, field->name); i < count; i++) {
        struct range range;
        if (read_range(reader, node_item(node, i), field, &range))
            *APPEND(list->items, list->count) = range;
    }
    normalise(list);
}

static void read_vendor(struct reader *reader, const struct node *node, struct cpu_match *match)
{
    if (!read_kind(reader, node, NODE_TEXT, "vendor"))
        return;
    bool is_brand = strcasecmp(node->text, "AMD") == 0 || strcasecmp(node->text, "Intel") == 0;
    if (*node->text && !is_brand && strlen(node->text) < sizeof match->vendor)
        snprintf(match->vendor, sizeof match->vendor, "%s", node->text);
    else
        reader_fault(reader, node,
                     "vendor '%.80s' is not a CPUID vendor such as GenuineIntel or AuthenticAMD",
                     node->text);
}

static void read_core_types(struct reader *reader, const struct node *node, struct cpu_match *match)
{
    const char *const names[] = {core_type_name(CORE_TYPE_PERFORMANCE),
                                 core_type_name(CORE_TYPE_EFFICIENCY),
                                 core_type_name(CORE_TYPE_LOW_POWER), NULL};
    for (size_t i = 0, count = read_count(reader, node, "core_type"); i < count; i++) {
        int index = read_word(reader, node_item(node, i), "core_type", names);
        if (index >= 0)
            match->core_types |= 1U << (CORE_TYPE_PERFORMANCE + index);
    }
}

void match_read(struct reader *reader, const struct node *node, struct cpu_match *match)
{
    static const char *const keys[] = {"vendor",    "family",      "model", "stepping",
                                       "core_type", "implementer", "part",  NULL};
    if (!read_table(reader, node, "match", keys))
        return;
    /* Not through node_get: a key left blank must not come to match anything. */
    for (size_t i = 0; i < node->count; i++) {
        const char *key = node->entries[i].key->text;
        const struct node *value = node->entries[i].value;
        if (strcmp(key, "vendor") == 0)
            read_vendor(reader, value, match);
        if (strcmp(key, "core_type") == 0)
            read_core_types(reader, value, match);
        for (size_t field = 0; field < MATCH_FIELD_COUNT; field++)
            if (strcmp(key, fields[field].name) == 0)
                read_ranges(reader, value, &fields[field], &match->fields[field]);
    }
    if (!match_allows(match, ARCH_X86_64) && !match_allows(match, ARCH_AARCH64))
        reader_fault(reader, node,
                     "match mixes x86's vendor, family, model or stepping with Arm's implementer "
                     "or part");
}

void match_clear(struct cpu_match *match)
{
    for (size_t field = 0; field < MATCH_FIELD_COUNT; field++)
        free(match->fields[field].items);
    *match = (struct cpu_match){0};
}

bool match_allows(const struct cpu_match *match, enum architecture architecture)
{
    for (size_t field = 0; field < MATCH_FIELD_COUNT; field++)
        if (match->fields[field].count && fields[field].architecture != architecture)
            return false;
    return !*match->vendor || architecture == ARCH_X86_64;
}

static bool ranges_accept(const struct range_list *list, uint32_t value)
{
    for (size_t i = 0; i < list->count; i++)
        if (value >= list->items[i].first && value <= list->items[i].last)
            return true;
    return !list->count;
}

bool match_accepts(const struct cpu_match *match, const struct cpu_identity *identity)
{
    const uint32_t values[MATCH_FIELD_COUNT] = {
        [MATCH_FAMILY] = identity->family,     [MATCH_MODEL] = identity->model,
        [MATCH_STEPPING] = identity->stepping, [MATCH_IMPLEMENTER] = identity->implementer,
        [MATCH_PART] = identity->part,
    };
    for (size_t field = 0; field < MATCH_FIELD_COUNT; field++)
        if (!ranges_accept(&match->fields[field], values[field]))
            return false;
    return match_allows(match, identity->architecture) &&
           (!*match->vendor || strcasecmp(match->vendor, identity->vendor) == 0) &&
           (!match->core_types || (match->core_types & (1U << identity->core_type)));
}
