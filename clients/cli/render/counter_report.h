/* The report of `uop doctor --counters`: what it shows to be wrong, and its text. */
#pragma once

#include "base/json.h"

/* A new list of sentences. */
json_t *counter_report_problems(const json_t *report);

void print_counter_report(const json_t *report);
