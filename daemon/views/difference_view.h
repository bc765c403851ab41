/* A measurement beside its prediction, as the API shows it. The caller owns the view. */
#pragma once

#include "base/json.h"
#include "predict/predicted.h"

struct difference_input {
    struct named_figures measured, predicted;
    bool is_trusted;
    bool may_miss_aliasing;
    const char *limit; /* a sentence */
};

/* A result's `differences` and `explanation`. */
json_t *difference_view(const struct difference_input *input);
