/* One trip to a station's worker, and the calibration around it. */
#pragma once

#include "jobs/station.h"
#include "measure/report.h"

struct trial_order {
    const struct subject *subject;
    const struct request *request;
    const struct mapping *mapping; /* may be NULL */
    bool straight;
    unsigned patience_ms; /* 0 for the request's whole budget */
    uint32_t copies;      /* in place of the request's `unroll`, unless 0 */
    bool tries_fewer_copies;
};

/* A result, with the warnings that belong to it. Start with {0}. */
struct reading {
    struct result result;
    struct notes warnings;
    struct subject *subject; /* owned; only where the code was generated */
    uint32_t faster_copies;  /* if the order tried fewer, and so many seemed faster; else 0 */
};

/* Free the reading either way. */
bool trial_measure(struct station *station, const struct trial_order *order,
                   struct reading *reading, struct failure *failure);

/* Runs code that counts its blocks. Without a subject, a failure is not explained. */
bool trial_count(struct station *station, const struct subject *subject,
                 const struct recipe *recipe, unsigned budget_ms, struct block_counts *counts,
                 struct failure *failure);

void reading_exchange(struct reading *a, struct reading *b);
void reading_free(struct reading *reading);
#define AUTO_READING __attribute__((cleanup(reading_free)))
