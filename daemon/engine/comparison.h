/* Measures the two sides of a comparison in turn, on one core. */
#pragma once

#include "engine/measurer.h"

/* As measurer_serve, for a request with `sides`. */
void comparison_measure(struct measurer *measurer, const struct request *request,
                        struct outcome *outcome);
