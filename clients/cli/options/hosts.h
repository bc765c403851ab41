/* Which daemon to use: the options that say so, and the names in $XDG_CONFIG_HOME/uop/hosts. */
#pragma once

#include "base/json.h"
#include "util/status.h"

struct connection_options {
    const char *host, *ca_cert, *token_file;
    bool local, is_one_of_several;
    int timeout;                 /* seconds that each of several hosts gets; 0 for the default */
    int patience;                /* seconds to wait for a daemon that is away or full */
    const char **daemon_options; /* for a --local daemon */
    size_t daemon_option_count;
};

/* -H, $UOP_HOST or the installed daemon's socket: a name, an address, or a list of them. */
const char *hosts_given(const struct connection_options *options);
bool hosts_are_several(const struct connection_options *options);

/* The settings of a name or an address: `address`, and any of `token`, `token-file`, `ca-cert` and
 * `ssh-program`. The caller owns them. NULL after saying what is wrong. */
json_t *hosts_look_up(const char *word);
