/* For flow.c: where the indirect jumps of switch statements lead. */
#pragma once

#include "snippet/flow.h"

/* Sets the `cases` of each block that ends in a jump through a table of the module's. */
void jump_tables_read(struct flow_graph *graph, const struct module *module);
