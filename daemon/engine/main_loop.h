/* Second thoughts on the likely main loop, once it is known how that runs. */
#pragma once

#include "engine/program.h"

enum {
    MAX_ALTERNATIVES = 6
};

/* Where the request left the choice to uopd and the chosen loop does not suit, gives the numbers of
 * those that may, likeliest first. Returns how many. */
unsigned main_loop_alternatives(const struct program *program, const struct request *request,
                                size_t numbers[MAX_ALTERNATIVES]);

/* Whether a prepared program's loop runs as it would in the user's own. */
bool main_loop_suits(const struct program *program);
