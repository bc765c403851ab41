/* Measures the two sides of a comparison in turn, on one core. */
#pragma once

#include "engine/measurer.h"

/* As task_measure, for a request with `sides`. */
void comparison_measure(const struct task *task);
