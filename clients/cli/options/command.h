/* How a command describes itself: its options, its help and its entry point. */
#pragma once

#include <limits.h>
#include <stddef.h>

#include "util/status.h"

/* An option from the command line, with the `target` and `field` of its description. */
struct given_option {
    const char *name; /* in full, without its hyphens */
    char *value;      /* NULL for a flag; a setter may cut it up */
    void *target;
    const char *field;
};

/* Commands may share an option's name, if they agree on its letter and on taking a value. */
struct option_spec {
    const char *spelling; /* as the help shows it, such as "-o, --output FILE" or "--json" */
    const char *help;     /* NULL leaves it out of the help */
    bool (*set)(const struct given_option *option); /* false after saying what is wrong */
    void *target;
    const char *field; /* the API's name for it, if the daemon's messages may mention it */
};

#define OPTIONS(...) ((const struct option_spec[]){__VA_ARGS__, {0}})

/* Options that several commands share, under one heading of the help. */
struct option_group {
    const char *heading;
    const struct option_spec *options;
};

enum {
    MAX_OPTION_GROUPS = 4,
    ANY_NUMBER = INT_MAX,
};

enum daemon_need {
    ANY_DAEMON,
    SHARED_DAEMON, /* so not --local */
    NO_DAEMON,
};

struct client;

struct command {
    const char *name;
    const struct command *parent; /* of an action, such as `token` for `uop token create` */
    const char *operands;         /* of an action, as its parent's help shows them */
    const char *summary;          /* its line in the list of commands or actions */
    const char *usage, *examples; /* the help before and after the options */
    const struct option_spec *options;
    const struct option_group *groups[MAX_OPTION_GROUPS];
    const struct option_group *unlisted_group; /* one of those, to leave out of the help */
    int max_operands;
    enum daemon_need daemon;
    bool takes_all_loops, takes_sweep, has_two_sides;
    /* NULL for a command that only holds actions. The operands end with NULL. */
    enum exit_status (*run)(struct client *client, char **operands);
};

/* Setters, for a target that is a bool, a string and an int. */
bool set_flag(const struct given_option *option);
bool set_text(const struct given_option *option);
bool set_count(const struct given_option *option);

/* For an option whose second use must not replace the first in silence. Returns false. */
bool refuse_repeat(const struct given_option *option, const char *advice);
