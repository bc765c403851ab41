/* Results as the YAML documents that `llvm-exegesis --mode=analysis` reads. */
#pragma once

#include "net/client.h"
#include "results/row.h"

/* By --format, or the ending of -o. */
bool exegesis_is_wanted(const struct arguments *arguments);

/* The one mode of the file, by --mode or --ports. 0 after saying what is wrong. */
enum mode exegesis_mode(const struct arguments *arguments);

/* The rows are forms, or else the jobs of snippets, each with a prediction that names its opcodes.
 */
enum exit_status exegesis_write(struct client *client, const struct rows *rows,
                                const json_t *predictions);

/* `uop measure --format exegesis` */
enum exit_status exegesis_measure(struct client *client, char **operands);
