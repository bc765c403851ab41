/* A simulated block, as the API shows it. The caller owns each view. */
#pragma once

#include "predict/block.h"

/* `cycles`, `uops` and `resources` are divided by `copies`, and the last two are `counted`'s, which
 * is most often the same block. */
json_t *prediction_view(const struct block *block, const struct block *counted, unsigned copies,
                        const char *llvm_version);

/* A figure in the shape of a measured one. */
json_t *prediction_figure(double value);
