/* Listeners that fill in a simulation. */
#pragma once

#include "sim/machine.h"

/* Each makes a listener, which its `_finish` frees after adding what it heard. The totals come
 * first, since the others divide by them. */

/* Totals, stalls, the histograms, and how full each queue is. */
struct listener *statistics_listen(void);
void statistics_finish(struct listener *listener, const struct sim_code *code,
                       const double *parameters, struct simulation *simulation);

/* Each instruction's figures, and the use of each port. */
struct listener *pressure_listen(const struct sim_code *code);
void pressure_finish(struct listener *listener, const struct sim_code *code,
                     const double *parameters, struct simulation *simulation);

/* The timeline of the first passes, and each instruction's mean waits in them. */
struct listener *timeline_listen(unsigned passes);
void timeline_finish(struct listener *listener, struct simulation *simulation);

/* The dependencies that lead from one pass to the next, where they held the last pass up. */
struct listener *critical_chain_listen(void);
void critical_chain_finish(struct listener *listener, const struct sim_code *code,
                           struct simulation *simulation);

/* Runs the code with all of them. Gives what driver_run does. Free the simulation either way. */
double simulation_run(const struct sim_code *code, const double *parameters,
                      unsigned timeline_passes, struct simulation *simulation);

/* Such as "divider". */
struct name serial_unit_name(const struct sim_code *code, size_t unit);
