/* Groups an audit's findings, and puts the worst first. */
#include <stdlib.h>

#include "audit/audit.h"
#include "base/disagreement.h"
#include "base/memory.h"
#include "table/clusters.h"
#include "util/columns.h"
#include "util/intern.h"
#include "util/print.h"

/* Added to both figures, so that a time near zero does not outrank all others. */
static const double SOFTENING = 0.25;
/* Blocks that are imagined to hold each opcode and agree, so that a rare one is not suspected for
 * being rare. */
static const double PRIOR_BLOCKS = 3;

static double severity_of(const struct finding *finding)
{
    return fabs(log((fmax(finding->predicted.value, 0) + SOFTENING) /
                    (fmax(finding->measured.value, 0) + SOFTENING)));
}

static const char *direction_of(const struct finding *finding)
{
    return finding->predicted.value > finding->measured.value ? "high" : "low";
}

/* The findings of one figure and direction, in blocks that hold the opcode. */
static const char *group_of(const struct finding *finding, const char *opcode)
{
    return intern_printf("%s %s %s", finding->figure, direction_of(finding), opcode);
}

/* A block's suspect is the opcode whose blocks err most in the same way, on average. */
static void choose_suspect(struct finding *finding, const json_t *counts, const json_t *severities,
                           const json_t *blocks_by_opcode)
{
    double worst = -1;
    for (size_t i = 0; i < json_array_size(finding->opcodes); i++) {
        const char *opcode = cell_at(finding->opcodes, i);
        double average = number_in(severities, group_of(finding, opcode)) /
                         (number_in(blocks_by_opcode, opcode) + PRIOR_BLOCKS);
        finding->opcode = average > worst ? opcode : finding->opcode;
        worst = fmax(average, worst);
    }
    double blocks = number_in(blocks_by_opcode, finding->opcode);
    finding->group = group_of(finding, finding->opcode);
    finding->note = intern_printf("too %s for %.0f of %.0f block%s with %s", direction_of(finding),
                                  number_in(counts, finding->group), blocks, blocks == 1 ? "" : "s",
                                  finding->opcode);
}

static void group_blocks(struct audit *audit)
{
    AUTO_JSON json_t *counts = json_object(), *severities = json_object();
    for (size_t i = 0; i < audit->finding_count; i++) {
        const struct finding *finding = &audit->findings[i];
        for (size_t j = 0; j < json_array_size(finding->opcodes); j++) {
            tally(counts, group_of(finding, cell_at(finding->opcodes, j)), 1);
            tally(severities, group_of(finding, cell_at(finding->opcodes, j)),
                  severity_of(finding));
        }
    }
    for (size_t i = 0; i < audit->finding_count; i++)
        if (!audit->findings[i].row->form)
            choose_suspect(&audit->findings[i], counts, severities, audit->blocks_by_opcode);
}

/* Forms go together if they are alike in the measurement and in the model. */
static void group_forms(struct finding *findings, size_t count)
{
    AUTO_FREE struct class_member *members = xcalloc(count + 1, sizeof *members);
    size_t forms = 0;
    for (size_t i = 0; i < count; i++)
        if (findings[i].row->form)
            members[forms++] =
                (struct class_member){{findings[i].measured.value, findings[i].predicted.value},
                                      .kind = intern(findings[i].figure)};
    clusters_classify(members, forms, (double[TRAIT_COUNT]){TOLERATED_CYCLES});
    for (size_t i = 0, member = 0; i < count; i++)
        if (findings[i].row->form)
            findings[i].group = intern_printf("%zu", members[member++].class);
}

static int by_rank(const void *first, const void *second)
{
    const struct finding *a = first, *b = second;
    if (a->cluster != b->cluster)
        return a->cluster < b->cluster ? -1 : 1;
    if (severity_of(a) != severity_of(b))
        return severity_of(a) > severity_of(b) ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* A cluster ranks as its worst member does. */
void audit_rank(struct audit *audit)
{
    struct finding *findings = audit->findings;
    size_t count = audit->finding_count;
    if (!count)
        return;
    group_blocks(audit);
    group_forms(findings, count);
    qsort(findings, count, sizeof *findings, by_rank);
    AUTO_JSON json_t *numbers = json_object();
    for (size_t i = 0; i < count; i++) {
        if (!json_object_get(numbers, findings[i].group))
            tally(numbers, findings[i].group, (double)++audit->cluster_count);
        findings[i].cluster = (size_t)number_in(numbers, findings[i].group);
    }
    qsort(findings, count, sizeof *findings, by_rank);
}
