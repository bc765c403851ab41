/* Splits the command line into words and options. An option may stand anywhere, even before the
 * command, so the options of all commands are recognised. */
#pragma once

#include "options/command.h"

struct command_line {
    char **words; /* the command, then its operands, then NULL */
    struct given_option *options;
    size_t option_count;
};

/* Make every command's options known before reading. */
void parser_add_command(const struct command *command);
void parser_add_options(const struct option_spec *options);

/* Returns false after saying what is wrong. Free `options` either way. */
bool command_line_read(struct command_line *line, int argc, char **argv);
bool command_line_has(const struct command_line *line, const char *name);

/* Each gives NULL if there is no option of that name. */
const struct option_spec *find_option(const struct option_spec *options, const char *name);
const struct option_spec *find_command_option(const struct command *command, const char *name);

/* The name of the option that sets a field of the API, or NULL. */
const char *option_for_field(const char *field);
