/* What differs between two tables, beyond doubt. */
#pragma once

#include "table/view.h"

/* Each side's rows are in order of form. */
struct view diff_view(json_t *const rows[2], char *const names[2]);
