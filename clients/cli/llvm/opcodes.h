/* LLVM's names for the instruction forms, whether or not the daemon's CPU has them. */
#pragma once

#include "net/client.h"

/* The forms that LLVM knows, by name, each with its `llvm`. They are fetched once, and never freed.
 * NULL after saying why not. */
const json_t *opcodes_fetch(struct client *client);

/* The form's {opcode, operands, hex}, or NULL. */
json_t *opcodes_find(const json_t *known, const char *form);

/* Sets a list with, for each opcode name, the list of its forms, plainest first. */
enum exit_status opcodes_select(struct client *client, const json_t *names, json_t **groups);
