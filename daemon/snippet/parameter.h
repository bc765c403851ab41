/* A whole number that a request names, for its code and its call to use. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_PARAMETERS = 16,
    MAX_PARAMETER_NAME = 64,
};

struct parameter {
    const char *name; /* as in C: letters, digits and underscores */
    int64_t value;
    bool is_in_call;
};
