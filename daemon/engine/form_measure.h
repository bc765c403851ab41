/* An instruction form's many runs, as one reading. */
#pragma once

#include "engine/run.h"

/* `options` has no program: the reading gets that of the run which it shows, or which failed. Free
 * the reading either way. */
bool form_measure(struct measurer *measurer, const struct run_options *options,
                  struct reading *reading, struct failure *failure);
