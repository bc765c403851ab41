/* Several readings of one subject, and the rules that choose the one to stand for them. */
#pragma once

#include "engine/run.h"

enum {
    MAX_SERIES = 5,
    MERIT_OF_TRUST = 1000000, /* or more */
};

typedef bool (*reading_taker)(struct measurer *, const struct run_options *, struct reading *,
                              struct failure *);

/* Start with {measurer, take, failure}, and end with series_combine. */
struct series {
    struct measurer *measurer;
    reading_taker take;
    struct failure *failure;
    struct reading readings[MAX_SERIES];
    unsigned count;
    bool has_failed;
};

enum combination {
    COMBINE_LOWEST,        /* of two ways to repeat the code */
    COMBINE_CLEARLY_LOWER, /* the second count of copies if it is, and then both are modes */
    COMBINE_EXACT,         /* the last if it is exact, and otherwise the first that is trusted */
    COMBINE_TYPICAL,       /* of the alignments, whose figures become the modes */
};

/* Adds a reading with its share of the options' patience, unless an earlier one failed. */
void series_add(struct series *series, struct run_options options, unsigned shares);

/* Gives the chosen reading, or else the one that failed, and frees the rest. */
bool series_combine(struct series *series, enum combination combination, struct reading *reading);

/* Whether it is trusted, and its two loops cost no more beside their copies than a loop must. */
bool result_is_exact(const struct result *result);

/* Of attempts at the same thing, the one with the most is kept. */
double result_merit(const struct result *result);

/* Exchanges the two if the attempt has more merit, or nothing has been kept yet. */
void reading_keep_best(struct reading *kept, struct reading *attempt);
