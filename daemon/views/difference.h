/* A measurement beside its prediction. */
#pragma once

#include "base/json.h"

/* Adds `prediction`, `differences` and `explanation` to a measurement's view. */
void difference_attach(json_t *measurement, json_t *prediction);

/* The same where the prediction failed: those are null, and `prediction_error` holds the error. */
void difference_attach_error(json_t *measurement, json_t *error);
