/* One run on a measurer's worker, and the calibration around it. */
#pragma once

#include "call/placement.h"
#include "engine/measurer.h"
#include "measure/report.h"

struct run_options {
    const struct program *program;
    const struct request *request;
    const struct mapping *mapping; /* may be NULL */
    bool straight;
    unsigned patience_ms;       /* 0 for the request's whole budget */
    uint32_t copies;            /* in place of the request's `unroll`, unless 0 */
    unsigned loop_instructions; /* in place of the mapping's, unless 0 */
    bool tries_fewer_copies;
    enum call_mode call_mode;
    enum buffer_placement placement;
};

/* A result, with the warnings that belong to it. Start with {0}. */
struct reading {
    struct result result;
    struct notes warnings;
    struct program *program; /* owned; only where the code was generated */
    uint32_t faster_copies;  /* if the options tried fewer, and so many seemed faster; else 0 */
};

/* Free the reading either way. */
bool run_measure(struct measurer *measurer, const struct run_options *options,
                 struct reading *reading, struct failure *failure);

/* Runs every canary under full load, and gives the best rate of each. */
bool run_calibration(struct measurer *measurer, const struct calibration *assumed, unsigned run_ms,
                     double bests[RATE_COUNT], double *multiply_latency);

/* Runs code that counts its blocks. Without a program, a failure is not explained. */
bool run_count_blocks(struct measurer *measurer, const struct program *program,
                      const struct plan_input *input, unsigned budget_ms,
                      struct block_counts *counts, struct failure *failure);

bool run_inspect_call(struct measurer *measurer, const struct program *program,
                      const struct request *request, struct call_inspection *inspection,
                      struct failure *failure);

void reading_exchange(struct reading *a, struct reading *b);
void reading_free(struct reading *reading);
#define AUTO_READING __attribute__((cleanup(reading_free)))
