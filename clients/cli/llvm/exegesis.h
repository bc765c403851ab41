/* Results as the YAML documents that `llvm-exegesis --mode=analysis` reads. */
#pragma once

#include "net/client.h"
#include "results/row.h"

/* The rows are forms, or else the jobs of snippets, each with a prediction that names its opcodes.
 */
enum exit_status exegesis_write(struct client *client, const struct rows *rows,
                                const json_t *predictions, enum mode mode, const char *path);
