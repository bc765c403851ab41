/* The table of `uop measure --loop all`, which is printed a row at a time. */
#pragma once

#include "base/json.h"

void loop_table_begin(const json_t *request, const json_t *choices);
/* The job may have failed. */
void loop_table_add(const json_t *request, const json_t *choice, const json_t *job);
/* Takes all the jobs. */
void loop_table_end(const json_t *choices, const json_t *jobs);
