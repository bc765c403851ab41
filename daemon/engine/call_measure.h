/* Timing a call, on data that the core has not learnt and that the function has not changed. */
#pragma once

#include "engine/run.h"

bool call_measure(struct measurer *measurer, const struct run_options *options,
                  struct reading *reading, struct failure *failure);
