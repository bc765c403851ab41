/* Rebuilds a damaged store from the rows that can still be read. */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct recovery_report {
    int64_t orders;     /* jobs and batches that were saved */
    int64_t lost_items; /* of those, whose request or outcome was not */
    char kept_name[64]; /* that the damaged database now has */
};

/* No daemon may be using the folder. `path` is only for messages. The store keeps its schema
 * version, and after a failure it stays in place. */
bool recovery_run(int folder, const char *path, struct recovery_report *report,
                  struct error *error);
