/* --set NAME=VALUES */
#pragma once

#include "options/request_options.h"

enum {
    MAX_SWEEP_POINTS = 10000
};

/* A setter whose target is a struct request_options. One number goes into the field `parameters`,
 * and a range or a list into the sweep. */
bool add_parameter(const struct given_option *option);

/* The combinations of a sweep's values; 1 for NULL. */
size_t sweep_size(json_t *sweep);
