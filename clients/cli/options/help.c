#include "options/help.h"

#include <string.h>

#include "base/memory.h"
#include "util/print.h"

enum {
    HELP_WIDTH = 92,
    TEXT_COLUMN = 22
};

static void print_item(FILE *file, int indent, const char *term, const char *text)
{
    AUTO_FREE char *start = xasprintf("%*s%-*s  ", indent, "", TEXT_COLUMN - indent - 2, term);
    if (strlen(start) > TEXT_COLUMN) {
        print_line_to(file, "%s", start);
        memset(start, ' ', TEXT_COLUMN);
        start[TEXT_COLUMN] = '\0';
    }
    print_wrapped(file, start, text, TEXT_COLUMN, HELP_WIDTH);
}

static void print_options(FILE *file, int indent, const struct option_spec *options)
{
    for (; options && options->spelling; options++)
        if (options->help)
            print_item(file, indent, options->spelling, options->help);
}

static void print_group(FILE *file, const struct option_group *group)
{
    fprintf(file, "\n%s\n", group->heading);
    print_options(file, 2, group->options);
}

static void print_subcommand(FILE *file, const struct command *command)
{
    AUTO_FREE char *term = xasprintf("%s%s%s", command->name, command->operands ? " " : "",
                                     command->operands ? command->operands : "");
    print_item(file, 2, term, command->summary);
    if (command->parent)
        print_options(file, 4, command->options);
}

void help_print(FILE *file, const struct command *command, const struct command *const *commands,
                const struct option_group *common)
{
    fprintf(file, "%s%s", command->usage, command->options ? "\n" : "");
    print_options(file, 2, command->options);
    for (; *commands; commands++)
        if ((*commands)->parent == (command->name ? command : NULL))
            print_subcommand(file, *commands);
    for (size_t i = 0; i < MAX_OPTION_GROUPS && command->groups[i]; i++)
        if (command->groups[i] != command->unlisted_group)
            print_group(file, command->groups[i]);
    if (command->daemon != NO_DAEMON)
        print_group(file, common);
    fprintf(file, "\n%s", command->examples);
}
