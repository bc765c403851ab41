/* The cycles from each input of a form to each output. */
#pragma once

#include "forms/experiment_timer.h"

struct latency {
    char from[OPERAND_LABEL_BYTES], to[OPERAND_LABEL_BYTES];
    enum chain_kind kind;
    struct timing timing; /* without the helpers */
    bool upper_bound;
    bool is_eliminated;  /* the chain took under a cycle */
    bool is_independent; /* the output does not wait for the input, so the pair has no latency */
};

/* Start with {0}. The caller frees `items`. */
struct latencies {
    struct latency *items;
    size_t count;
    const struct latency *longest; /* between registers; NULL if there is none */
    const char *obstacle;          /* then, why */
};

bool latencies_measure(const struct experiment_timer *timer, const char *form,
                       struct latencies *latencies);
