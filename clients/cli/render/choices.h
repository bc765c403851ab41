/* The loops or regions that a daemon offers, for people. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/json.h"

/* A region or loop in one line, which the caller frees. */
char *describe_choice(const json_t *choice);
/* Its name and its function alone, likewise. */
char *name_choice(const json_t *choice);

/* A line for each, with each function's main loop marked. */
void print_choices(FILE *file, const json_t *choices);

/* The choices of a job's error if it wants a loop chosen, or NULL. */
json_t *loops_offered(const json_t *job);

/* Those of its choices that each get a result: regions, and with `all_loops` loops; or NULL. */
json_t *choices_to_go_through(const json_t *job, bool all_loops);

/* If the job wants a loop chosen and the request, or its side at fault, names none: asks there for
 * the main loop, and returns true. */
bool choose_main_loop(json_t *request, const json_t *job);

/* Says that the likely main loop was taken for want of --loop, and lists the others. `taken` is
 * the result's `region`, or NULL where the job failed. */
void print_other_loops(FILE *file, const char *input_name, const json_t *loops,
                       const json_t *taken);
