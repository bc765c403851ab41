/* The units of LLVM's models, in the terms of the mappings. */
#pragma once

#include "predict/block.h"

/* Cycles per pass on one of the mapping's resources, or on a group of them. NAN if the model has no
 * unit for it. */
double model_resource_pressure(const struct block *block, const char *name);
double model_group_pressure(const struct block *block, const struct name_group *group);

/* The CPU whose model LLVM used in place of the one that was asked for, or NULL. */
const char *model_lender(const struct block *block);

/* Sums all of a name's units. NAN if the model has none. */
double model_unit_pressure(const struct block *block, const char *name);
