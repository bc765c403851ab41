/* Compares one row with its prediction, figure by figure. */
#include "audit/audit.h"
#include "base/disagreement.h"
#include "base/memory.h"
#include "util/columns.h"
#include "util/intern.h"
#include "util/print.h"
#include "llvm/port_usage.h"

/* LLVM gives 100 cycles where it knows no latency, but not every chain waits for that. */
static const double NEAR_PLACEHOLDER = 90;

/* Points within about a pixel of each other are drawn as one. */
static void add_point(json_t *points, const struct finding *finding, bool is_wrong)
{
    double measured = finding->measured.value, predicted = finding->predicted.value;
    AUTO_FREE char *key = xasprintf("%.0f %.0f %d", 50 * log(fmax(measured, TOLERATED_CYCLES)),
                                    50 * log(fmax(predicted, TOLERATED_CYCLES)), is_wrong);
    json_t *count = json_object_get(json_object_get(points, key), "count");
    if (count)
        json_integer_set(count, json_integer_value(count) + 1);
    else
        json_object_set_new(points, key,
                            json_pack("{so so sb si ss ss}", "measured", json_figure(measured),
                                      "predicted", json_figure(predicted), "disagrees", is_wrong,
                                      "count", 1, "figure", finding->figure, "subject",
                                      finding->subject));
}

/* Counts the figure, and returns whether the two sides disagree. */
static bool disagrees(const struct comparison *item, const struct finding *finding)
{
    const struct figure *measured = &finding->measured, *predicted = &finding->predicted;
    enum agreement agreement = agreement_of(
        &(struct figure_pair){measured->value, figure_low(measured), figure_high(measured),
                              predicted->value, measured->upper_bound, predicted->upper_bound,
                              finding->is_time ? TOLERATED_CYCLES : TOLERATED_UOPS});
    /* A bound on a time includes other instructions, which may be what the model gets wrong. */
    if (agreement == AGREEMENT_UNKNOWN || !figure_is_trusted(measured) ||
        (finding->is_time && (measured->upper_bound || predicted->upper_bound)))
        return false;
    item->audit->figures_compared++;
    if (finding->is_time)
        add_point(item->audit->points, finding, agreement == AGREEMENT_NO);
    return agreement == AGREEMENT_NO;
}

static bool are_close(double a, double b)
{
    return fabs(a - b) <= tolerance_for(fmax(a, b), TOLERATED_CYCLES);
}

/* A form's pairs with the same figures share a finding, and its findings are the latest. */
static struct finding *find_like(struct audit *audit, const struct finding *finding)
{
    struct finding *like = NULL;
    for (size_t i = audit->finding_count; i-- && audit->findings[i].row == finding->row;) {
        struct finding *earlier = &audit->findings[i];
        if (earlier->pairs && earlier->is_from_address == finding->is_from_address &&
            are_close(earlier->measured.value, finding->measured.value) &&
            are_close(earlier->predicted.value, finding->predicted.value))
            like = earlier;
    }
    return like;
}

static void keep(const struct comparison *item, struct finding finding)
{
    struct audit *audit = item->audit;
    AUTO_FREE char *command = reproduce(audit, item->row, finding.is_time ? item->mode : MODE_UOPS);
    finding.command = intern(command);
    finding.subject = intern(finding.subject);
    finding.place = audit->finding_count;
    json_incref(finding.opcodes);
    /* The form's other warnings may be of its other figures. */
    if (finding.predicted.value > NEAR_PLACEHOLDER &&
        row_has_note(item->prediction, "latency_unknown"))
        finding.note = "the model's latency is only a stand-in";
    *APPEND(audit->findings, audit->finding_count) = finding;
}

/* `pair` is the predicted one, or NULL for the prediction's own cycles. */
static void check_time(const struct comparison *item, const char *name, struct figure measured,
                       const struct pair *pair)
{
    struct finding finding = item->common;
    finding.figure = name;
    finding.measured = measured;
    finding.predicted = pair ? pair->cycles : item->prediction->job->cycles;
    finding.pairs = pair ? intern_printf("%s->%s", pair->from, pair->to) : NULL;
    finding.is_time = true;
    finding.is_from_address = pair && pair_starts_at_address(pair);
    if (!disagrees(item, &finding))
        return;
    struct finding *like = pair ? find_like(item->audit, &finding) : NULL;
    if (like)
        like->pairs = intern_printf("%s %s", like->pairs, finding.pairs);
    else
        keep(item, finding);
}

static void check_count(const struct comparison *item, const char *name, struct figure measured,
                        double predicted)
{
    struct finding finding = item->common;
    finding.figure = name;
    finding.measured = measured;
    finding.predicted.value = predicted;
    if (disagrees(item, &finding))
        keep(item, finding);
}

static void check_latencies(const struct comparison *item)
{
    if (!item->row->pair_count)
        check_time(item, "latency", item->row->latency, NULL);
    for (size_t i = 0; i < item->row->pair_count; i++) {
        const struct pair *pair = &item->row->pairs[i];
        const struct pair *predicted = row_find_pair(item->prediction, pair);
        /* llvm-mca knows no addresses, so it sees no chain from a store to a load. */
        if (predicted && !pair_passes_memory(pair))
            check_time(item, "latency", pair->cycles, predicted);
    }
}

static void check_counts(const struct comparison *item)
{
    struct finding uops = item->common;
    uops.figure = "uops";
    uops.measured = item->row->uops;
    uops.predicted = item->prediction->uops;
    if (disagrees(item, &uops))
        keep(item, uops);
    for (size_t i = 0; i < item->row->resource_count; i++) {
        const struct resource *resource = &item->row->resources[i];
        check_count(item, resource->name, resource->uops,
                    row_resource_uops(item->prediction, resource->name));
    }
}

/* The model must put at least as much on a set as can go nowhere else. It may put more, since it
 * counts busy cycles, and its other uops may choose these ports too. */
static void check_ports(const struct comparison *item)
{
    const struct ports *ports = &item->row->ports;
    for (size_t i = 0; ports_are_trusted(ports) && i < ports->count; i++) {
        uint64_t set = ports->sets[i].ports;
        if (!set)
            continue;
        double confined = port_usage_confined(ports, set);
        double predicted = port_usage_sum(item->prediction, item->mapping, set);
        check_count(item, intern_printf("uops on %s", port_usage_name(set, item->mapping)),
                    (struct figure){confined, NAN, NAN, ports->source, .quality = QUALITY_TRUSTED},
                    predicted > confined ? confined : predicted);
    }
}

static void check_block(const struct comparison *item)
{
    struct figure measured = item->row->job->cycles;
    check_time(item, "cycles", measured, NULL);
    check_counts(item);
    if (measured.value > 0)
        *APPEND(item->audit->errors, item->audit->error_count) =
            fabs(item->prediction->job->cycles.value / measured.value - 1);
    for (size_t i = 0; i < json_array_size(item->common.opcodes); i++)
        tally(item->audit->blocks_by_opcode, cell_at(item->common.opcodes, i), 1);
}

bool findings_add(const struct comparison *item)
{
    size_t before = item->audit->figures_compared;
    if (!item->row->form) {
        check_block(item);
    } else if (item->mode == MODE_LATENCY) {
        check_latencies(item);
    } else {
        check_time(item, "inverse_throughput", item->row->throughput, NULL);
        /* A counter also saw whatever ran between the copies. */
        if (!row_has_note(item->row, "counts_include_others"))
            check_counts(item);
        check_ports(item);
    }
    return item->audit->figures_compared > before;
}
