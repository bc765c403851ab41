#include "audit/findings.h"

#include "audit/reproduce.h"
#include "base/disagreement.h"
#include "base/memory.h"
#include "util/intern.h"
#include "llvm/port_usage.h"

/* LLVM gives 100 cycles where it knows no latency, but not every chain waits for that. */
static const double NEAR_PLACEHOLDER = 90;

static enum agreement judge(const struct finding *finding)
{
    const struct figure *measured = &finding->measured, *predicted = &finding->predicted;
    if (!figure_is_trusted(measured))
        return AGREEMENT_UNKNOWN;
    return agreement_of(
        &(struct figure_pair){measured->value, figure_low(measured), figure_high(measured),
                              predicted->value, measured->upper_bound, predicted->upper_bound,
                              finding->is_time ? TOLERATED_CYCLES : TOLERATED_UOPS});
}

/* Points within about a pixel of each other are drawn as one. */
static void add_point(json_t *points, const char *subject, const struct finding *finding,
                      bool disagrees)
{
    double measured = finding->measured.value, predicted = finding->predicted.value;
    AUTO_FREE char *key = xasprintf("%.0f %.0f %d", 50 * log(fmax(measured, TOLERATED_CYCLES)),
                                    50 * log(fmax(predicted, TOLERATED_CYCLES)), disagrees);
    json_t *count = json_object_get(json_object_get(points, key), "count");
    if (count)
        json_integer_set(count, json_integer_value(count) + 1);
    else
        json_object_set_new(points, key,
                            json_pack("{so so sb si ss ss}", "measured", json_figure(measured),
                                      "predicted", json_figure(predicted), "disagrees", disagrees,
                                      "count", 1, "figure", finding->figure, "subject", subject));
}

/* Counts the figure, and returns whether the two sides disagree. */
static bool compare(struct audit *audit, const struct audit_case *item,
                    const struct finding *finding)
{
    enum agreement agreement = judge(finding);
    audit->figures_compared += agreement != AGREEMENT_UNKNOWN;
    if (agreement != AGREEMENT_UNKNOWN && finding->is_time)
        add_point(audit->points, item->subject, finding, agreement == AGREEMENT_NO);
    return agreement == AGREEMENT_NO;
}

/* The form's other warnings may be of its other figures. */
static const char *choose_note(const struct audit_case *item, double predicted)
{
    if (predicted > NEAR_PLACEHOLDER && row_has_note(item->prediction, "latency_unknown"))
        return "the model's latency is only a stand-in";
    return item->row->form && row_has_note(item->row, "value_dependent")
               ? "its time depends on its operands' values"
               : NULL;
}

static struct finding *keep(struct audit *audit, const struct audit_case *item,
                            struct finding finding)
{
    AUTO_FREE char *command =
        reproduce(audit->client->arguments, item->row, finding.is_time ? item->mode : MODE_UOPS);
    finding.row = item->row;
    finding.subject = intern(item->subject);
    finding.opcode = item->opcode;
    finding.note = choose_note(item, finding.predicted.value);
    finding.model = item->model;
    finding.command = intern(command);
    finding.place = audit->finding_count;
    for (size_t i = 0; i < item->opcode_count; i++)
        *APPEND(finding.opcodes, finding.opcode_count) = item->opcodes[i];
    *APPEND(audit->findings, audit->finding_count) = finding;
    return &audit->findings[finding.place];
}

static void check_time(struct audit *audit, const struct audit_case *item, const char *name,
                       struct figure measured)
{
    struct finding finding = {NULL, name, measured, item->prediction->job->cycles, .is_time = true};
    if (compare(audit, item, &finding))
        keep(audit, item, finding);
}

static void check_count(struct audit *audit, const struct audit_case *item, const char *name,
                        struct figure measured, double predicted)
{
    struct finding finding = {NULL, name, measured, .predicted.value = predicted};
    if (compare(audit, item, &finding))
        keep(audit, item, finding);
}

static bool are_close(double a, double b)
{
    return fabs(a - b) <= tolerance_for(fmax(a, b), TOLERATED_CYCLES);
}

/* A form's pairs with the same figures share a finding. Its findings start at `first`. */
static struct finding *keep_once(struct audit *audit, size_t first, const struct audit_case *item,
                                 struct finding finding)
{
    for (size_t i = first; i < audit->finding_count; i++)
        if (are_close(audit->findings[i].measured.value, finding.measured.value) &&
            are_close(audit->findings[i].predicted.value, finding.predicted.value))
            return &audit->findings[i];
    return keep(audit, item, finding);
}

/* A saved table may list such a pair. */
static bool shows_no_dependency(const struct pair *pair)
{
    return pair->cycles.upper_bound && pair->cycles.value < TOLERATED_CYCLES;
}

static void check_latencies(struct audit *audit, const struct audit_case *item)
{
    if (!item->row->pair_count)
        check_time(audit, item, "latency", item->row->latency);
    for (size_t i = 0, first = audit->finding_count; i < item->row->pair_count; i++) {
        const struct pair *pair = &item->row->pairs[i];
        const struct pair *other = row_find_pair(item->prediction, pair);
        /* llvm-mca knows no addresses, so it sees no chain from a store to a load. */
        if (!other || pair_passes_memory(pair) || shows_no_dependency(pair))
            continue;
        struct finding finding = {NULL, "latency", pair->cycles, other->cycles, .is_time = true};
        if (!compare(audit, item, &finding))
            continue;
        struct finding *kept = keep_once(audit, first, item, finding);
        kept->pairs = intern_printf("%s%s%s->%s", kept->pairs ? kept->pairs : "",
                                    kept->pairs ? " " : "", pair->from, pair->to);
    }
}

static void check_counts(struct audit *audit, const struct audit_case *item)
{
    check_count(audit, item, "uops", item->row->uops, item->prediction->uops.value);
    for (size_t i = 0; i < item->row->resource_count; i++) {
        const struct resource *resource = &item->row->resources[i];
        check_count(audit, item, resource->name, resource->uops,
                    row_resource_uops(item->prediction, resource->name));
    }
}

/* The model must put at least as much on a set as can go nowhere else. It may put more, since it
 * counts busy cycles, and its other uops may choose these ports too. */
static void check_ports(struct audit *audit, const struct audit_case *item)
{
    const struct ports *ports = &item->row->ports;
    for (size_t i = 0; ports_are_trusted(ports) && i < ports->count; i++) {
        uint64_t set = ports->sets[i].ports;
        double confined = port_usage_confined(ports, set);
        double predicted = port_usage_sum(item->prediction, item->mapping, set);
        check_count(audit, item, intern_printf("uops on %s", port_usage_name(set, item->mapping)),
                    (struct figure){confined, NAN, NAN, ports->source, .quality = QUALITY_TRUSTED},
                    predicted > confined ? confined : predicted);
    }
}

static void check_block(struct audit *audit, const struct audit_case *item)
{
    struct figure measured = item->row->job->cycles;
    check_time(audit, item, "cycles", measured);
    check_counts(audit, item);
    if (measured.value > 0)
        *APPEND(audit->errors, audit->error_count) =
            fabs(item->prediction->job->cycles.value / measured.value - 1);
    for (size_t i = 0; i < item->opcode_count; i++)
        tally(audit->blocks_by_opcode, item->opcodes[i], 1);
}

bool findings_add(struct audit *audit, const struct audit_case *item)
{
    size_t before = audit->figures_compared;
    if (!item->row->form) {
        check_block(audit, item);
    } else if (item->mode == MODE_LATENCY) {
        check_latencies(audit, item);
    } else {
        check_time(audit, item, "inverse_throughput", item->row->throughput);
        /* A counter also saw whatever ran between the copies. */
        if (!row_has_note(item->row, "counts_include_others"))
            check_counts(audit, item);
        check_ports(audit, item);
    }
    return audit->figures_compared > before;
}
