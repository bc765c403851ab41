/* A job that makes many measurements, each of which may depend on those before. It gives the core
 * back between them. When its turn comes again its code starts over, and is handed the outcomes
 * that it already has, so that code needs no state of its own. */
#pragma once

#include "engine/measurer.h"

/* What lasts from one turn to the next. A restart loses it, and the job then starts afresh. */
struct procedure;

/* One turn. */
struct procedure_turn {
    struct task task; /* of the job */
    struct procedure *procedure;
    size_t next;
    int64_t end_ns;
    bool is_over;
};

/* Makes `*procedure` if it is NULL, and gives the job's outcome its origin. */
struct procedure_turn procedure_start_turn(struct procedure **procedure, struct measurer *measurer,
                                           const struct request *request, struct outcome *outcome);

/* Measures text as the request says, with the job's budget unless it has one. The outcome has no
 * program, and lasts until the next call. NULL means that the code must return: the turn is over,
 * or the job's outcome has a failure that is not the snippet's. */
const struct outcome *procedure_measure(struct procedure_turn *turn, struct request request);

/* Accepts NULL. */
void procedure_free(struct procedure *procedure);
