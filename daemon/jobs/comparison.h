/* Measures the two sides of a comparison in turn, on one core. */
#pragma once

#include "jobs/station.h"

/* As station_measure, for a request with `sides`. */
void comparison_measure(struct station *station, const struct request *request,
                        struct outcome *outcome);
