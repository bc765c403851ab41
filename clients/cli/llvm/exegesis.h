/* Results as the YAML documents that `llvm-exegesis --mode=analysis` reads. */
#pragma once

#include "net/client.h"

/* By --format, or the ending of -o. */
bool exegesis_is_wanted(const struct arguments *arguments);

/* The one mode of the file, by --mode or --ports. NULL after saying what is wrong. */
const char *exegesis_mode(const struct arguments *arguments);

/* Each entry is a table's row, or the result of a snippet with its prediction. */
enum exit_status exegesis_write(struct client *client, const json_t *entries);

/* `uop measure --format exegesis` */
enum exit_status exegesis_measure(struct client *client, char **operands);
