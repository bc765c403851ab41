/* An instruction form, predicted from the very experiments that measure it. They run twice:
 * once to collect their code, and once more, after the simulation, with the model for a timer.
 */
#pragma once

#include "predict/block.h"
#include "request/request.h"

/* Adds the experiments to `blocks`, whose owner frees them. */
void form_prediction_plan(const struct request *request, const struct scenario *scenario,
                          struct blocks *blocks);

/* `ran` is the listing of a measurement, whose experiment is then the one shown; or NULL. */
json_t *form_prediction_view(const struct request *request, struct blocks blocks, const json_t *ran,
                             const char *llvm_version, struct error *error);
