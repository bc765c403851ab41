/* The user's names for daemons, from $XDG_CONFIG_HOME/uop/hosts. */
#pragma once

#include "options/arguments.h"

/* -H, $UOP_HOST or the installed daemon's socket: a name, an address, or a list of them. */
const char *hosts_given(const struct arguments *arguments);
bool hosts_are_several(const struct arguments *arguments);

/* The settings of a name or an address: `address`, and any of `token`, `token-file`, `ca-cert` and
 * `ssh-program`. The caller owns them. NULL after saying what is wrong. */
json_t *hosts_look_up(const char *word);
