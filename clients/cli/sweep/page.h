/* A sweep as one HTML page, which runs no script and loads nothing. It holds the jobs too. */
#pragma once

#include <stdio.h>

#include "sweep/points.h"

void sweep_write_page(FILE *file, const struct sweep *sweep, const json_t *crossovers,
                      const json_t *remarks);
