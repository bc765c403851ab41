#include "audit/ranking.h"

#include <stdlib.h>
#include <string.h>

#include "base/disagreement.h"
#include "base/memory.h"
#include "table/clusters.h"
#include "util/print.h"

/* Added to both figures, so that a time near zero does not outrank all others. */
static const double SOFTENING = 0.25;
/* Blocks that are imagined to hold each opcode and agree, so that a rare one is not blamed for
 * being rare. */
static const double PRESUMED_INNOCENT = 3;

struct entry {
    json_t *finding;
    char *group; /* the same within a cluster */
    double severity;
    size_t cluster, place;
};

static double severity_of(const json_t *finding)
{
    return fabs(log((fmax(finding_value(finding, "predicted"), 0) + SOFTENING) /
                    (fmax(finding_value(finding, "measured"), 0) + SOFTENING)));
}

static bool is_overestimate(const json_t *finding)
{
    return finding_value(finding, "predicted") > finding_value(finding, "measured");
}

/* Among the findings of one figure and direction. The caller frees it. */
static char *charge_of(const json_t *finding, const char *opcode)
{
    return xasprintf("%s %d %s", json_text(finding, "figure", ""), is_overestimate(finding),
                     opcode);
}

/* The `count` of blocks with each charge, and the sum of their `severity`. */
static json_t *count_charges(const json_t *list)
{
    json_t *counts = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *finding = json_array_get(list, i);
        const json_t *opcodes = json_object_get(finding, "opcodes");
        for (size_t j = 0; j < json_array_size(opcodes); j++) {
            AUTO_FREE char *key = charge_of(finding, json_string_value(json_array_get(opcodes, j)));
            const json_t *earlier = json_object_get(counts, key);
            json_object_set_new(counts, key,
                                json_pack("{sf sf}", "count", number_in(earlier, "count") + 1,
                                          "severity",
                                          number_in(earlier, "severity") + severity_of(finding)));
        }
    }
    return counts;
}

/* A block's suspect is the opcode whose blocks err most in the same way, on average. Gives its
 * group. */
static char *blame(json_t *finding, const json_t *charges, const json_t *holders)
{
    double best = -1, charged = 0, holding = 0;
    size_t i;
    json_t *opcode;
    json_array_foreach (json_object_get(finding, "opcodes"), i, opcode) {
        AUTO_FREE char *key = charge_of(finding, json_string_value(opcode));
        const json_t *charge = json_object_get(charges, key);
        double all = number_in(holders, json_string_value(opcode));
        double guilt = number_in(charge, "severity") / (all + PRESUMED_INNOCENT);
        if (guilt > best) {
            best = guilt;
            charged = number_in(charge, "count");
            holding = all;
            json_object_set(finding, "opcode", opcode);
        }
    }
    json_object_set_new(finding, "note",
                        json_sprintf("too %s for %.0f of %.0f block%s with %s",
                                     is_overestimate(finding) ? "high" : "low", charged, holding,
                                     holding == 1 ? "" : "s", json_text(finding, "opcode", "")));
    return charge_of(finding, json_text(finding, "opcode", ""));
}

/* Forms go together if they are alike in the measurement and in the model. */
static void classify_forms(const json_t *list)
{
    AUTO_FREE struct class_member *members = NULL;
    size_t count = 0, i;
    json_t *finding;
    json_array_foreach (list, i, finding) {
        if (!json_text(finding, "hex", NULL))
            *APPEND(members, count) = (struct class_member){
                finding,
                {finding_value(finding, "measured"), finding_value(finding, "predicted")},
                .kind = json_text(finding, "figure", "")};
    }
    AUTO_JSON json_t *ordered = json_array();
    clusters_classify(members, count, (double[TRAIT_COUNT]){TOLERATED_CYCLES}, ordered);
}

static struct entry entry_of(json_t *finding, const json_t *charges, const json_t *holders)
{
    struct entry entry = {finding,
                          json_object_get(finding, "class")
                              ? xasprintf("%.0f", number_in(finding, "class"))
                              : blame(finding, charges, holders),
                          .severity = severity_of(finding)};
    json_object_del(finding, "class");
    return entry;
}

static int by_rank(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    if (a->cluster != b->cluster)
        return a->cluster < b->cluster ? -1 : 1;
    if (a->severity != b->severity)
        return a->severity > b->severity ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* A cluster ranks as its worst member does. */
static size_t number_clusters(struct entry *entries, size_t count)
{
    AUTO_JSON json_t *numbers = json_object();
    qsort(entries, count, sizeof *entries, by_rank);
    for (struct entry *entry = entries; entry < entries + count; entry++) {
        if (!json_object_get(numbers, entry->group))
            json_object_set_new(numbers, entry->group,
                                json_integer((json_int_t)json_object_size(numbers) + 1));
        entry->cluster = (size_t)number_in(numbers, entry->group);
        json_object_set(entry->finding, "cluster", json_object_get(numbers, entry->group));
    }
    qsort(entries, count, sizeof *entries, by_rank);
    return json_object_size(numbers);
}

size_t ranking_apply(struct findings *findings)
{
    AUTO_JSON json_t *list = findings->list, *charges = count_charges(list);
    size_t count = json_array_size(list);
    AUTO_FREE struct entry *entries = xcalloc(count + 1, sizeof *entries);
    classify_forms(list);
    for (size_t i = 0; i < count; i++) {
        entries[i] = entry_of(json_array_get(list, i), charges, findings->holders);
        entries[i].place = i;
    }
    size_t clusters = number_clusters(entries, count);
    findings->list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append(findings->list, entries[i].finding);
        free(entries[i].group);
    }
    return clusters;
}
