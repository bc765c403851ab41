/* Measures a saved table's noisy rows again. */
#pragma once

#include "table/measure_rows.h"

/* Plans a run of those rows, in the modes that the table has. It borrows the table. */
enum exit_status remeasure_plan(struct table_run *table_run, json_t *table);

/* A new list of all the table's rows, where each that is trusted now replaces its noisy one. */
json_t *remeasure_merge(const struct table_run *table_run);
