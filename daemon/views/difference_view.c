#include "views/difference_view.h"

#include <ctype.h>
#include <string.h>

#include "base/disagreement.h"

/* The prediction is NAN where it lacks the figure, as for a pair of operands with no dependency. */
static struct figure_pair pair_up(const struct named_figure *measured,
                                  const struct named_figures *predicted)
{
    bool is_time = measured->group == GROUP_CYCLES || measured->group == GROUP_LATENCY;
    struct figure_pair pair = {
        measured->interval.value, measured->interval.low,
        measured->interval.high,  NAN,
        measured->is_bound,       .least_tolerance = is_time ? TOLERATED_CYCLES : TOLERATED_UOPS};
    for (size_t i = 0; i < predicted->count; i++) {
        const struct named_figure *figure = &predicted->items[i];
        if (figure->group == measured->group && strcmp(figure->name, measured->name) == 0) {
            pair.predicted = figure->interval.value;
            pair.predicted_is_bound = figure->is_bound;
        }
    }
    return pair;
}

static json_t *pair_view(const char *name, const struct figure_pair *pair)
{
    return json_pack("{ss so so so so sb sb sb}", "figure", name, "measured",
                     json_figure(pair->measured), "predicted", json_figure(pair->predicted),
                     "difference", json_figure(pair->predicted - pair->measured), "tolerance",
                     json_figure(tolerance_for(pair->measured, pair->least_tolerance)), "flagged",
                     agreement_of(pair) == AGREEMENT_NO, "measured_upper_bound",
                     pair->measured_is_bound, "predicted_upper_bound", pair->predicted_is_bound);
}

static json_t *describe_miss(const struct difference_input *input, const struct figure_pair *cycles)
{
    bool is_slower = cycles->measured > cycles->predicted;
    return json_sprintf("The model does not explain the measurement: the code is %s, at %.2f "
                        "cycles%s against %.2f%s%s. In the model, %c%s",
                        is_slower ? "slower" : "faster", cycles->measured,
                        cycles->measured_is_bound ? " or less" : "", cycles->predicted,
                        cycles->predicted_is_bound ? " or less" : "",
                        is_slower && input->may_miss_aliasing
                            ? "; if a load reads what was stored, predict with `aliasing`"
                            : "",
                        tolower((unsigned char)input->limit[0]), input->limit + 1);
}

static json_t *explanation_view(const struct difference_input *input,
                                const struct figure_pair *cycles)
{
    if (isnan(cycles->predicted))
        return json_pack("{sn ss}", "explained", "sentence", "There are no cycles to explain.");
    if (!input->is_trusted)
        return json_pack("{sn ss+}", "explained", "sentence",
                         "The measurement is noisy, so it cannot test the model. ", input->limit);
    switch (agreement_of(cycles)) {
    case AGREEMENT_YES:
        return json_pack("{sb ss}", "explained", true, "sentence", input->limit);
    case AGREEMENT_NO:
        return json_pack("{sb so}", "explained", false, "sentence", describe_miss(input, cycles));
    default:
        return json_pack("{sn ss+}", "explained", "sentence",
                         "An upper bound cannot confirm the model, and this one does not "
                         "contradict it. ",
                         input->limit);
    }
}

json_t *difference_view(const struct difference_input *input)
{
    json_t *differences = json_array();
    struct figure_pair cycles = {.predicted = NAN};
    for (size_t i = 0; i < input->measured.count; i++) {
        const struct named_figure *measured = &input->measured.items[i];
        struct figure_pair pair = pair_up(measured, &input->predicted);
        if (measured->group == GROUP_CYCLES)
            cycles = pair;
        if (!isnan(pair.predicted))
            json_array_append_new(differences, pair_view(measured->name, &pair));
    }
    return json_pack("{so so}", "differences", differences, "explanation",
                     explanation_view(input, &cycles));
}
