/* What differs between two tables, beyond doubt. */
#pragma once

#include "table/view.h"

/* `names` are the tables' paths. The output goes to standard output if `path` is NULL. */
enum exit_status diff_write(const struct rows tables[2], char *const names[2],
                            enum view_format format, const char *path);
