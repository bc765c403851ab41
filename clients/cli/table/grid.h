/* A view as text in columns. */
#pragma once

#include "table/view.h"

void grid_write(FILE *file, const struct view *view);
