#include "llvm/point.h"

#include <string.h>

#include "util/intern.h"
#include "llvm/opcodes.h"
#include "llvm/port_usage.h"

static const char NOISY[] = "noisy: measure it again, or raise --budget-ms";

static void fail(struct point *point, const char *reason)
{
    if (!point->error)
        point->error = reason;
}

static void add_figure(struct point *point, const char *key, const struct figure *figure)
{
    if (isnan(figure->value))
        return;
    json_object_set_new(point->figures, key, json_real(figure->value));
    if (!figure_is_trusted(figure))
        fail(point, NOISY);
}

static void add_time(struct point *point, enum mode mode, const struct figure *time)
{
    if (isnan(time->value)) {
        fail(point,
             time->unavailable ? time->unavailable : "the table was not measured in this mode");
        return;
    }
    add_figure(point, mode_names[mode], time);
    point->info =
        intern_printf("uopd: %s%.4g to %.4g cycles", time->upper_bound ? "an upper bound, " : "",
                      figure_low(time), figure_high(time));
}

/* Returns whether any was counted. Groups are sums of ours, which LLVM has no name for. */
static bool add_counts(struct point *point, const struct row *row, const json_t *mapping)
{
    for (size_t i = 0; i < row->resource_count; i++)
        if (!json_object_get(json_object_get(mapping, "groups"), row->resources[i].name))
            add_figure(point, row->resources[i].name, &row->resources[i].uops);
    add_figure(point, "NumMicroOps", &row->uops);
    if (json_object_size(point->figures))
        point->info = "uopd: counted";
    return json_object_size(point->figures);
}

/* Timing shows the ports, but not the uops that need none, so there is no NumMicroOps. */
static void add_inferred_ports(struct point *point, const struct ports *ports,
                               const json_t *mapping)
{
    if (!ports->count) {
        fail(point, ports->unavailable ? ports->unavailable : "it has neither counts nor ports");
        return;
    }
    json_object_update_new(point->figures, port_usage_spread(ports, mapping));
    point->info =
        intern_printf("uopd: not counted; %s was inferred, and is spread evenly", ports->name);
    if (!json_object_size(point->figures))
        fail(point, "nothing was counted, and the mapping's ports have no counted_by");
    if (!ports_are_trusted(ports))
        fail(point, ports->quality == QUALITY_TRUSTED ? "the ports are uncertain" : NOISY);
}

/* LLVM's latency of a form that loads includes the load. */
static const struct figure *latency_for_llvm(const struct row *row)
{
    const struct figure *longest = &row->latency;
    for (size_t i = 0; i < row->pair_count; i++) {
        const struct pair *pair = &row->pairs[i];
        if (strcmp(pair->from, "base") == 0 && !pair_passes_memory(pair) &&
            figure_low(&pair->cycles) > fmax(figure_high(longest), 0))
            longest = &pair->cycles;
    }
    return longest;
}

struct point point_of_form(const struct row *row, enum mode mode, const json_t *mapping,
                           const json_t *opcodes)
{
    struct point point = {json_pack("[O*]", opcodes_find(opcodes, row->form)), row->form,
                          "x86_64-unknown-linux-gnu", "", .figures = json_object()};
    if (row->state != STATE_DONE)
        fail(&point, row_note(row) ? row_note(row) : "it was not measured");
    else if (mode != MODE_UOPS)
        add_time(&point, mode, mode == MODE_LATENCY ? latency_for_llvm(row) : &row->throughput);
    else if (!add_counts(&point, row, mapping))
        add_inferred_ports(&point, &row->ports, mapping);
    return point;
}

struct point point_of_snippet(const struct row *job, const json_t *prediction, enum mode mode,
                              const json_t *mapping)
{
    struct point point = {json_incref(json_object_get(prediction, "listing")), "",
                          json_text(json_object_get(prediction, "model"), "triple", ""), "",
                          .figures = json_object()};
    if (mode != MODE_UOPS)
        add_time(&point, mode, &job->job->cycles);
    else if (!add_counts(&point, job, mapping))
        point.error = "nothing was counted, which needs a PMU; without one, only a form has ports";
    return point;
}

void point_free(struct point *point)
{
    json_decref(point->listing);
    json_decref(point->figures);
}
