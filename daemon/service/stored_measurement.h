/* A measurement waits for its prediction in the store, so that a restart cannot lose it. This reads
 * what the prediction needs from it. */
#pragma once

#include "base/json.h"
#include "predict/predicted.h"

/* Start with {0}. */
struct stored_measurement {
    json_t *view; /* the whole result, which the prediction joins */
    int core;
    bool is_trusted, ran_natively;
    bool is_call; /* so the listing is that of its hottest loop */
    struct listing listing;
    struct named_figures figures;
};

void stored_measurement_read(struct stored_measurement *measurement, const char *text);
void stored_measurement_free(struct stored_measurement *measurement);
