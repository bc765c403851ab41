/* Blocks of assembly, drawn from the forms of a model. */
#pragma once

#include "batch/request_spool.h"

/* The same seed gives the same blocks. Returns false after saying why there can be none. */
bool random_blocks_add(struct request_spool *spool, const json_t *model, int count, int seed);
