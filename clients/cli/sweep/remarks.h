/* What a sweep's reader must know besides its figures: mismatches, failures and warnings. */
#pragma once

#include "sweep/points.h"

/* A new list of sentences, with mismatches first. A remark that holds at several points is made
 * once, and names them. */
json_t *remarks_collect(const struct sweep *sweep);
/* A new list of lines that say where it ran, and what counted the cycles; one for each host. */
json_t *sweep_origins(const struct sweep *sweep);
