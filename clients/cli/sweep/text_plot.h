/* A sweep's plot in characters. */
#pragma once

#include <stdio.h>

#include "sweep/axes.h"

void text_plot_write(FILE *file, const struct sweep *sweep, const struct axes *axes);
