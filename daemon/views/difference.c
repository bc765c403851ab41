#include "views/difference.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "base/buffer.h"
#include "base/disagreement.h"
#include "base/memory.h"

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static bool is_true(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

/* One side of a difference. */
struct side {
    const json_t *figure;
    bool is_bound;
};

static struct side count_in(const json_t *holder, const char *key)
{
    return (struct side){json_object_get(holder, key), false};
}

static struct side cycles_in(const json_t *holder)
{
    return (struct side){json_object_get(holder, "cycles"), is_true(holder, "upper_bound")};
}

/* Adds nothing unless both figures exist. An upper bound shows only that the other side is too
 * high. */
static void compare(json_t *differences, const char *name, struct side measured,
                    struct side predicted, double least_tolerance)
{
    if (!json_is_object(measured.figure) || !json_is_object(predicted.figure))
        return;
    double value = number_at(measured.figure, "value");
    double model = number_at(predicted.figure, "value");
    double tolerance = tolerance_for(value, least_tolerance);
    bool flagged = (!measured.is_bound && model < number_at(measured.figure, "low") - tolerance) ||
                   (!predicted.is_bound && model > number_at(measured.figure, "high") + tolerance);
    json_array_append_new(differences,
                          json_pack("{ss sf sf so so sb sb sb}", "figure", name, "measured", value,
                                    "predicted", model, "difference", json_figure(model - value),
                                    "tolerance", json_figure(tolerance), "flagged", flagged,
                                    "measured_upper_bound", measured.is_bound,
                                    "predicted_upper_bound", predicted.is_bound));
}

/* Either side may lack a pair, where it found no dependency. */
static const json_t *find_pair(const json_t *latencies, const json_t *like)
{
    size_t i;
    json_t *pair;
    json_array_foreach (latencies, i, pair)
        if (json_equal(json_object_get(pair, "from"), json_object_get(like, "from")) &&
            json_equal(json_object_get(pair, "to"), json_object_get(like, "to")))
            return pair;
    return NULL;
}

static void compare_latencies(json_t *differences, const json_t *measured, const json_t *predicted)
{
    size_t i;
    json_t *latency;
    json_array_foreach (measured, i, latency) {
        AUTO_FREE char *name = xasprintf("latency %s -> %s", json_text(latency, "from", ""),
                                         json_text(latency, "to", ""));
        compare(differences, name, cycles_in(latency), cycles_in(find_pair(predicted, latency)),
                TOLERATED_CYCLES);
    }
}

static json_t *differences_view(const json_t *measurement, const json_t *prediction)
{
    json_t *differences = json_array(), *resource;
    compare(differences, "cycles", cycles_in(measurement), cycles_in(prediction), TOLERATED_CYCLES);
    compare(differences, "uops", count_in(measurement, "uops"), count_in(prediction, "uops"),
            TOLERATED_UOPS);
    const char *name;
    json_object_foreach (json_object_get(measurement, "resources"), name, resource)
        compare(differences, name, (struct side){resource, false},
                count_in(json_object_get(prediction, "resources"), name), TOLERATED_UOPS);
    compare_latencies(differences, json_object_get(measurement, "latencies"),
                      json_object_get(prediction, "latencies"));
    return differences;
}

static bool any_instruction(const json_t *prediction, const char *key)
{
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(prediction, "listing"), i, entry)
        if (json_is_true(json_object_get(entry, key)))
            return true;
    return false;
}

static void describe_miss(struct buffer *text, const json_t *cycles, const json_t *prediction)
{
    bool is_slower = number_at(cycles, "difference") < 0;
    buffer_printf(text,
                  "The model does not explain the measurement: the code is %s, at %.2f cycles%s "
                  "against %.2f%s",
                  is_slower ? "slower" : "faster", number_at(cycles, "measured"),
                  is_true(cycles, "measured_upper_bound") ? " or less" : "",
                  number_at(cycles, "predicted"),
                  is_true(cycles, "predicted_upper_bound") ? " or less" : "");
    if (is_slower && any_instruction(prediction, "may_load") &&
        any_instruction(prediction, "may_store") &&
        !json_is_true(json_object_get(json_object_get(prediction, "model"), "aliasing")))
        buffer_printf(text, "; if a load reads what was stored, predict with `aliasing`");
    const char *limit = json_text(json_object_get(prediction, "limit"), "sentence", " ");
    buffer_printf(text, ". In the model, %c%s", tolower((unsigned char)limit[0]), limit + 1);
}

static json_t *explanation_view(const json_t *measurement, const json_t *prediction,
                                const json_t *cycles)
{
    const char *limit = json_text(json_object_get(prediction, "limit"), "sentence", "");
    if (strcmp(json_text(cycles, "figure", ""), "cycles") != 0)
        return json_pack("{sn ss}", "explained", "sentence", "There are no cycles to explain.");
    if (strcmp(json_text(measurement, "quality", ""), "trusted") != 0)
        return json_pack(
            "{sn so}", "explained", "sentence",
            json_sprintf("The measurement is noisy, so it cannot test the model. %s", limit));
    bool has_bound =
        is_true(cycles, "measured_upper_bound") || is_true(cycles, "predicted_upper_bound");
    if (has_bound && !is_true(cycles, "flagged"))
        return json_pack(
            "{sn so}", "explained", "sentence",
            json_sprintf("An upper bound cannot confirm the model, and this one does not "
                         "contradict it. %s",
                         limit));
    if (!is_true(cycles, "flagged"))
        return json_pack("{sb ss}", "explained", true, "sentence", limit);
    AUTO_BUFFER struct buffer sentence = {0};
    describe_miss(&sentence, cycles, prediction);
    return json_pack("{sb ss}", "explained", false, "sentence", sentence.data);
}

void difference_attach(json_t *measurement, json_t *prediction)
{
    json_t *differences = differences_view(measurement, prediction);
    json_object_update_new(
        measurement,
        json_pack("{sO so so}", "prediction", prediction, "differences", differences, "explanation",
                  explanation_view(measurement, prediction, json_array_get(differences, 0))));
}

void difference_attach_error(json_t *measurement, json_t *error)
{
    json_object_update_new(measurement, json_pack("{sn sn sn sO}", "prediction", "differences",
                                                  "explanation", "prediction_error", error));
}
