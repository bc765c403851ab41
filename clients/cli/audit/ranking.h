/* Groups an audit's findings, and puts the worst first. */
#pragma once

#include "audit/findings.h"

/* Gives each a `cluster`, and each block's an `opcode` and a `note`, and orders the list by
 * cluster. Returns the number of clusters. */
size_t ranking_apply(struct findings *findings);
