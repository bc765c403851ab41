/* What `uop mapping` shares with its actions in other files, and with `uop host`. */
#pragma once

#include "cmd/shared_options.h"

extern const struct command mapping_command;

/* Prints a list of {file, line, detail}. */
void print_mapping_errors(const json_t *errors);
