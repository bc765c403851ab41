/* --format exegesis, for `uop measure` and `uop table`. */
#pragma once

#include "net/client.h"
#include "results/row.h"

/* By --format, or the ending of -o. */
bool exegesis_is_wanted(void);

/* The one mode of the file, by --mode or --ports. 0 after saying what is wrong. */
enum mode exegesis_mode(void);

enum exit_status measure_for_exegesis(struct client *client, char **operands);
