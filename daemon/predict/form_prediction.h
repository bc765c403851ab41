/* An instruction form, predicted from the very experiments that measure it. They run twice:
 * once to collect their code, and once more, after the simulation, with the model for a timer. */
#pragma once

#include "predict/predicted.h"

enum form_figure {
    FORM_LATENCY,
    FORM_THROUGHPUT,
    FORM_LATENCY_IF_ANY, /* a form that has none, such as nop, gets its throughput */
};

/* Adds the experiments to `blocks`, whose owner frees them. */
void form_prediction_plan(const char *form, enum form_figure figure,
                          const struct scenario *scenario, struct blocks *blocks);

/* If `ran` is the listing of one of the experiments, that one is shown. The caller frees the
 * prediction's latencies either way. */
bool form_prediction_conclude(const char *form, enum form_figure figure, struct blocks blocks,
                              const struct listing *ran, struct predicted *predicted,
                              struct error *error);
