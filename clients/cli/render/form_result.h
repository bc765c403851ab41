/* The parts of a result that only an instruction form has. */
#pragma once

#include "base/json.h"

/* In place of the line with the cycles. */
void print_form_figures(const json_t *result);
