/* Predictions, for people. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* Returns false after saying which of the names, separated by commas, is no view. */
bool prediction_check_views(const char *names);

/* `views` names the parts that follow the summary; NULL for all. */
void print_prediction(const json_t *prediction, const char *views, bool whole);

/* A list of predictions of the same code, a column for each. */
void print_side_by_side(const json_t *predictions, bool whole);

/* What `predict` added to a measurement's result, if anything. */
void print_differences(const json_t *measurement);
