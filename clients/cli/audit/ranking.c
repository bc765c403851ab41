/* Groups an audit's findings, and puts the worst first. */
#include <stdlib.h>
#include <string.h>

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

/* Beyond this ratio an entry is simply wrong, and a larger one matters no more. */
static const double WORST_RATIO = 3;
/* Of a count beside a time, of what compilers seldom emit, and of what no entry can mend. */
static const double WEIGHT_OF_COUNT = 0.2, WEIGHT_OF_RARE = 0.1, WEIGHT_OF_INEXPRESSIBLE = 0.001;
/* An opcode that the corpus lacks counts as if it were in this share of the blocks. */
static const double LEAST_SHARE = 1e-5;

/* A narrow interval is surer, and so is a latency of whole cycles. */
static double sureness_of(const struct finding *finding)
{
    const struct figure *measured = &finding->measured;
    double width = (figure_high(measured) - figure_low(measured)) / (measured->value + SOFTENING);
    bool is_odd = finding->pairs && fabs(measured->value - round(measured->value)) > 0.15;
    return (is_odd ? 0.3 : 1) / (1 + 5 * width);
}

/* Without a corpus, a form is taken to be the rarer the slower it is. */
static double weight_of(const struct audit *audit, const struct finding *finding)
{
    static const char *const rare[] = {" mm", "r16", "m16]", "r8h", "sreg"};
    const struct row *row = finding->row;
    if (audit->shares)
        return sqrt(number_in(audit->shares, finding->opcode) + LEAST_SHARE);
    double weight = 1 / (1 + fmax(row->throughput.value, 0) / 2);
    bool is_rare = *row->form == 'f' || !strchr(row->form, ' ');
    for (size_t i = 0; i < COUNT_OF(rare); i++)
        is_rare |= strstr(row->form, rare[i]) != NULL;
    return is_rare ? WEIGHT_OF_RARE * weight : weight;
}

static bool is_inexpressible(const struct finding *finding)
{
    return finding->cause && strcmp(finding->cause, "table") != 0;
}

static double score_of(const struct audit *audit, const struct finding *finding)
{
    if (!finding->row->form)
        return severity_of(finding) * (is_inexpressible(finding) ? WEIGHT_OF_INEXPRESSIBLE : 1);
    return fmin(severity_of(finding), log(WORST_RATIO)) * sureness_of(finding) *
           weight_of(audit, finding) * (finding->is_time ? 1 : WEIGHT_OF_COUNT);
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

static void blame_cause(struct finding *finding)
{
    bool is_memory = strcmp(finding->cause, "memory") == 0;
    finding->opcode = "";
    finding->group = finding->cause;
    finding->note = is_memory ? "blind to which load reads which store, and to how stores commit"
                              : "without a front end";
}

static void group_blocks(struct audit *audit)
{
    AUTO_JSON json_t *counts = json_object(), *severities = json_object();
    for (size_t i = 0; i < audit->finding_count; i++) {
        const struct finding *finding = &audit->findings[i];
        for (size_t j = 0; !is_inexpressible(finding) && j < json_array_size(finding->opcodes);
             j++) {
            tally(counts, group_of(finding, cell_at(finding->opcodes, j)), 1);
            tally(severities, group_of(finding, cell_at(finding->opcodes, j)),
                  severity_of(finding));
        }
    }
    for (size_t i = 0; i < audit->finding_count; i++)
        if (is_inexpressible(&audit->findings[i]))
            blame_cause(&audit->findings[i]);
        else if (!audit->findings[i].row->form)
            choose_suspect(&audit->findings[i], counts, severities, audit->blocks_by_opcode);
}

/* Forms go together if they are alike in the measurement, and share a class in the model. */
static void group_forms(struct finding *findings, size_t count)
{
    AUTO_FREE struct class_member *members = xcalloc(count + 1, sizeof *members);
    size_t forms = 0;
    for (size_t i = 0; i < count; i++)
        if (findings[i].row->form)
            members[forms++] = (struct class_member){
                {findings[i].measured.value, findings[i].predicted.value},
                .kind = intern_printf("%s %s", findings[i].figure, findings[i].class ?: "")};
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
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* A cluster ranks as its worst member does, and a little higher for each further form. */
static void number_clusters(struct audit *audit)
{
    struct finding *findings = audit->findings;
    size_t count = audit->finding_count;
    AUTO_JSON json_t *sums = json_object(), *numbers = json_object();
    AUTO_FREE struct finding *leaders = xcalloc(count, sizeof *leaders);
    for (size_t i = 0; i < count; i++) {
        if (!json_object_get(sums, findings[i].group))
            leaders[audit->cluster_count++] = findings[i];
        if (findings[i].row->form || !json_object_get(sums, findings[i].group))
            tally(sums, findings[i].group, pow(findings[i].score, 4));
    }
    for (size_t i = 0; i < audit->cluster_count; i++)
        leaders[i].score = number_in(sums, leaders[i].group);
    qsort(leaders, audit->cluster_count, sizeof *leaders, by_rank);
    for (size_t i = 0; i < audit->cluster_count; i++)
        tally(numbers, leaders[i].group, (double)i + 1);
    for (size_t i = 0; i < count; i++)
        findings[i].cluster = (size_t)number_in(numbers, findings[i].group);
}

void audit_rank(struct audit *audit)
{
    struct finding *findings = audit->findings;
    size_t count = audit->finding_count;
    if (!count)
        return;
    group_blocks(audit);
    group_forms(findings, count);
    for (size_t i = 0; i < count; i++)
        findings[i].score = score_of(audit, &findings[i]);
    qsort(findings, count, sizeof *findings, by_rank);
    number_clusters(audit);
    qsort(findings, count, sizeof *findings, by_rank);
}
