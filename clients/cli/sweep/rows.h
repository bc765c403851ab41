/* A sweep's figures in rows, for people and as CSV. */
#pragma once

#include <stdio.h>

#include "sweep/points.h"

/* A new table, as util/columns.h has them, whose first row is the headings. It has a row for each
 * job, and no empty column. */
json_t *sweep_table(const struct sweep *sweep);
/* A row for each point, so two for a comparison. */
void sweep_write_csv(FILE *file, const struct sweep *sweep);
