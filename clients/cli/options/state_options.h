/* The options that set registers and memory, as fields of a request. The daemon judges the values;
 * these return false only where the option's own shape is wrong. They cut up the text. */
#pragma once

#include <stdbool.h>

#include "base/json.h"
#include "options/uploads.h"

/* NAME=VALUE, where a value is a number or TYPE:LANE[,LANE]... */
bool state_add_register(json_t *fields, char *text);

/* ADDRESS:SIZE[:FILL][:seed=N], where a size may end in K, M or G, and a fill is a value,
 * TYPE:LOW..HIGH, "random" or "chain"; or ADDRESS:[SIZE]:@FILE. This one says what is wrong. */
bool state_add_memory(json_t *fields, struct uploads *uploads, char *text);

/* SIZE */
bool state_add_chain(json_t *fields, char *text);
