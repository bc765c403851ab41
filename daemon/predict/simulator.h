/* The predictor that runs uopd's own simulator, with the model that each block's scenario has. */
#pragma once

#include "base/notes.h"
#include "predict/predictor.h"

/* It gives up on the blocks that are left once `interrupt`, a descriptor, is readable. */
struct predictor simulator_predictor(int *interrupt);

/* Warns of what the block's prediction leaves out. */
void simulator_add_caveats(const struct block *block, bool is_trace, struct notes *warnings);
