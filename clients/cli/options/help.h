/* Lays out --help. docs/man/from-help.awk and the bash completion read this layout. */
#pragma once

#include <stdio.h>

#include "options/command.h"

/* `commands` is the list of all, which ends with NULL. The help lists the command's actions, or for
 * the program itself, which has no name, the commands. */
void help_print(FILE *file, const struct command *command, const struct command *const *commands,
                const struct option_group *common);
