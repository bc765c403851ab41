#include "llvm/point.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "util/figures.h"
#include "util/print.h"
#include "llvm/opcodes.h"
#include "llvm/port_usage.h"

static const char NOISY[] = "noisy: measure it again, or raise --budget-ms";

static void fail(struct point *point, const char *reason)
{
    if (!point->error)
        point->error = xstrdup(reason);
}

static void take_time(struct point *point, const char *mode, const json_t *figure)
{
    json_object_set(point->figures, mode, json_object_get(figure, "value"));
    buffer_printf(&point->info, "uopd: %s%.4g to %.4g cycles",
                  is_upper_bound(figure) ? "an upper bound, " : "", figure_end(figure, "low"),
                  figure_end(figure, "high"));
}

/* `holder` is a result or a row. Groups are sums of ours, which LLVM has no name for. */
static void take_counts(struct point *point, const json_t *holder, const json_t *mapping)
{
    const char *name;
    json_t *figure;
    json_object_foreach (json_object_get(holder, "resources"), name, figure) {
        if (!json_object_get(json_object_get(mapping, "groups"), name))
            json_object_set(point->figures, name, json_object_get(figure, "value"));
    }
    json_object_set(point->figures, "NumMicroOps",
                    json_object_get(json_object_get(holder, "uops"), "value"));
    if (json_object_size(point->figures))
        buffer_printf(&point->info, "uopd: counted");
}

/* Timing shows the ports, but not the uops that need none, so there is no NumMicroOps. */
static void take_inferred_ports(struct point *point, const json_t *row, const json_t *mapping)
{
    const json_t *ports = json_object_get(row, "ports");
    struct port_usage usage;
    if (!port_usage_read(json_text(ports, "value", ""), mapping, &usage)) {
        fail(point, json_text(json_object_get(row, "unavailable"), "ports",
                              "it has neither counts nor ports"));
        return;
    }
    json_object_update_new(point->figures, port_usage_spread(&usage, mapping));
    buffer_printf(&point->info, "uopd: not counted; %s was inferred, and is spread evenly",
                  json_text(ports, "value", ""));
    if (!json_object_size(point->figures))
        fail(point, "nothing was counted, and the mapping's ports have no counted_by");
    if (is_doubtful(ports))
        fail(point, has_text(ports, "quality", "trusted") ? "the ports are uncertain" : NOISY);
}

static void take_row_uops(struct point *point, const json_t *row, const json_t *mapping)
{
    take_counts(point, row, mapping);
    if (!json_object_size(point->figures))
        take_inferred_ports(point, row, mapping);
    const char *name;
    json_t *figure;
    json_object_foreach (json_object_get(row, "resources"), name, figure) {
        if (is_doubtful(figure))
            fail(point, NOISY);
    }
    if (json_is_object(json_object_get(row, "uops")) && is_doubtful(json_object_get(row, "uops")))
        fail(point, NOISY);
}

/* LLVM's latency of a form that loads includes the load. */
static const json_t *latency_for_llvm(const json_t *row)
{
    const json_t *longest = json_object_get(row, "latency");
    size_t i;
    json_t *pair;
    json_array_foreach (json_object_get(row, "latencies"), i, pair) {
        if (has_text(pair, "from", "base") && !pair_passes_memory(pair) &&
            figure_end(pair, "low") > figure_end(longest, "high"))
            longest = pair;
    }
    return longest;
}

static void take_row_time(struct point *point, const json_t *row, const char *mode)
{
    const json_t *figure =
        strcmp(mode, "latency") == 0 ? latency_for_llvm(row) : json_object_get(row, mode);
    if (!json_is_object(figure)) {
        fail(point, json_text(json_object_get(row, "unavailable"), mode,
                              "the table was not measured in this mode"));
        return;
    }
    take_time(point, mode, figure);
    if (is_doubtful(figure))
        fail(point, NOISY);
}

struct point point_of_row(const json_t *row, const char *mode, const json_t *mapping,
                          const json_t *opcodes)
{
    const char *form = json_text(row, "form", "");
    struct point point = {json_pack("[O*]", opcodes_find(opcodes, form)), form,
                          "x86_64-unknown-linux-gnu", .figures = json_object()};
    if (!has_text(row, "state", "done"))
        fail(&point, json_text(row, "note", "it was not measured"));
    else if (strcmp(mode, "uops") == 0)
        take_row_uops(&point, row, mapping);
    else
        take_row_time(&point, row, mode);
    return point;
}

struct point point_of_snippet(const json_t *result, const char *mode, const json_t *mapping)
{
    const json_t *prediction = json_object_get(result, "prediction");
    struct point point = {json_incref(json_object_get(prediction, "listing")), "",
                          json_text(json_object_get(prediction, "model"), "triple", ""),
                          .figures = json_object()};
    if (strcmp(mode, "uops") == 0)
        take_counts(&point, result, mapping);
    else
        take_time(&point, mode, json_object_get(result, "cycles"));
    if (!json_object_size(point.figures))
        fail(&point, "nothing was counted, which needs a PMU; without one, only a form has ports");
    if (is_doubtful(result))
        fail(&point, NOISY);
    return point;
}

void point_free(struct point *point)
{
    json_decref(point->listing);
    json_decref(point->figures);
    free(point->error);
    buffer_free(&point->info);
}
