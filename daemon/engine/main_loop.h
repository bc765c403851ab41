/* Second thoughts on the likely main loop, once it is known how that runs. */
#pragma once

#include "engine/program.h"

/* Where the request left the choice to uopd and the chosen loop does not suit: the number of one
 * that may, after `tried` others that did not. Otherwise 0. */
size_t main_loop_alternative(const struct program *program, const struct request *request,
                             unsigned tried);

/* Whether a prepared program's loop runs as it would in the user's own. */
bool main_loop_suits(const struct program *program);
