/* The models among the files of the mapping folders. */
#pragma once

#include "mapping/snapshot.h"

bool file_text_is_model(const struct file_text *file);

/* Gives the catalog the snapshot's models, and their faults. A file with a fault keeps the version
 * that it has in `before`, which may be NULL. */
void model_files_admit(struct catalog *catalog, const struct snapshot *snapshot,
                       const struct catalog *before);
