/* The instruction forms that a daemon's CPU has. */
#pragma once

#include "net/client.h"

/* A list of {name, mnemonic, extension, skipped}, which may be empty; NULL after saying why not. */
json_t *forms_fetch(struct client *client, const char *pattern);

/* Sets the forms that match any of the patterns or opcode names, or all without either, in order
 * of name. A pattern that matches none is a mistake. */
enum exit_status forms_select(struct client *client, char **patterns, const json_t *opcodes,
                              json_t **forms);

void forms_print(const json_t *forms);
