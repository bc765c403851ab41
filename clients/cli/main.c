/* uop: finds the command, sets its options, and runs it. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cmd/shared_options.h"
#include "config.h"
#include "options/help.h"
#include "options/parser.h"

/* Each is NAME_command in cmd/. The help lists them in this order. */
#ifdef HAVE_PAGE
#define PAGE_COMMANDS(X) X(web)
#else
#define PAGE_COMMANDS(X)
#endif

/* clang-format off */
#define COMMANDS(X) \
    X(measure) X(predict) X(audit) X(compare) X(batch) X(merge) \
    X(instructions) X(table) X(probe) \
    X(jobs) X(show) X(rerun) X(cancel) X(remove) \
    X(token) X(token_create) X(token_list) X(token_revoke) \
    PAGE_COMMANDS(X) X(relay) X(host) X(doctor) \
    X(mapping) X(mapping_list) X(mapping_show) X(mapping_check) X(mapping_new) X(mapping_verify) \
    X(model) X(model_learn) X(model_check) X(model_list) X(model_show) X(model_diff) X(model_export)
/* clang-format on */

#define DECLARE(name) extern const struct command name##_command;
#define ADDRESS(name) &name##_command,
COMMANDS(DECLARE)
static const struct command *const commands[] = {COMMANDS(ADDRESS) NULL};

static const struct command program = {
    .usage = "Usage: uop [OPTION]... COMMAND [ARGUMENT]...\n"
             "Measure assembly snippets through uopd. 'uop COMMAND --help' describes a command.\n"
             "\n"
             "Commands:\n",
    .examples = "Exit status: 0 success, 1 the job or check failed, 2 a mistake in the command,\n"
                "3 no daemon answered or it refused, 4 the check of --fail-if-slower failed.\n"
                "Example: uop --local measure 'imul rax, rax'\n",
};

/* Finds a command, or with a parent one of its actions. */
static const struct command *find_command(const struct command *parent, const char *name)
{
    for (const struct command *const *each = commands; name && *each; each++)
        if ((*each)->parent == parent && strcmp((*each)->name, name) == 0)
            return *each;
    return NULL;
}

static enum exit_status refuse_command(const struct command *parent, const char *name)
{
    if (!name) {
        help_print(stderr, parent ? parent : &program, commands, &common_group);
        return EXIT_USAGE;
    }
    struct suggestion suggestion = {.word = name};
    for (const struct command *const *each = commands; *each; each++)
        if ((*each)->parent == parent)
            suggestion_offer(&suggestion, (*each)->name);
    if (suggestion.best)
        return usage_error("unknown command \"%s\"; did you mean \"%s\"?", name, suggestion.best);
    if (!parent && strchr(name, ' '))
        return usage_error("a command comes first, as in: uop measure 'imul rax, rax'");
    return usage_error("unknown command \"%s\"; try 'uop --help'", name);
}

/* Such as "'uop token create'". The caller frees it. */
static char *quote_command(const struct command *command)
{
    return command->parent ? xasprintf("'uop %s %s'", command->parent->name, command->name)
                           : xasprintf("'uop %s'", command->name);
}

/* Names the commands that take an option. The caller frees it. */
static char *commands_taking(const char *option)
{
    AUTO_BUFFER struct buffer list = {0};
    size_t left = 0;
    for (const struct command *const *each = commands; *each; each++)
        left += find_command_option(*each, option) != NULL;
    for (const struct command *const *each = commands; *each; each++) {
        if (!find_command_option(*each, option))
            continue;
        AUTO_FREE char *name = quote_command(*each);
        left--;
        buffer_printf(&list, "%s%s", name, left > 1 ? ", " : left ? " or " : "");
    }
    return xstrdup(buffer_text(&list));
}

static bool set_option(const struct command *command, struct given_option given)
{
    const struct option_spec *option = find_command_option(command, given.name);
    if (!option)
        option = find_option(common_group.options, given.name);
    if (!option) {
        AUTO_FREE char *others = commands_taking(given.name);
        return refuse("--%s goes with %s", given.name, others);
    }
    given.target = option->target;
    given.field = option->field;
    return option->set(&given);
}

/* A list in $UOP_HOST must not stop a command that only reads files. */
static bool check_host_count(const struct command *command)
{
    if (!hosts_are_several(&connection_options) || command->daemon == NO_DAEMON ||
        find_command_option(command, "timeout"))
        return true;
    AUTO_FREE char *name = quote_command(command), *others = commands_taking("timeout");
    return refuse("%s takes one host, so name one with -H; several go with %s", name, others);
}

static enum exit_status run_command(const struct command *command, const struct command_line *line)
{
    char **operands = line->words + (command->parent ? 2 : 1);
    for (int i = 0; operands[i]; i++)
        if (i == command->max_operands)
            return usage_error("unexpected argument \"%s\"", operands[i]);
    request_options.fields = json_object();
    request_options.second_fields = json_object();
    for (size_t i = 0; i < line->option_count; i++)
        if (!set_option(command, line->options[i]))
            return EXIT_USAGE;
    if (!shared_options_check(command) || !check_host_count(command))
        return EXIT_USAGE;
    struct client client = {&connection_options, &request_options.uploads,
                            .prints_json = output_options.json};
    enum exit_status status = command->run(&client, operands);
    client_close(&client);
    return status;
}

static enum exit_status dispatch(const struct command_line *line)
{
    bool starts_with_help = line->words[0] && strcmp(line->words[0], "help") == 0;
    char **words = line->words + starts_with_help;
    const struct command *command = find_command(NULL, words[0]);
    if (starts_with_help && words[0] && !command)
        return refuse_command(NULL, words[0]);
    if (starts_with_help || command_line_has(line, "help")) {
        help_print(stdout, command ? command : &program, commands, &common_group);
        return EXIT_DONE;
    }
    if (command_line_has(line, "version")) {
        puts("uop " PACKAGE_VERSION);
        return EXIT_DONE;
    }
    if (!command)
        return refuse_command(NULL, words[0]);
    const struct command *action = command->run ? command : find_command(command, words[1]);
    return action ? run_command(action, line) : refuse_command(command, words[1]);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    parser_add_options(common_group.options);
    for (const struct command *const *each = commands; *each; each++)
        parser_add_command(*each);
    struct command_line line = {0};
    enum exit_status status = command_line_read(&line, argc, argv) ? dispatch(&line) : EXIT_USAGE;
    free(line.options);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_error("cannot write the output");
        return EXIT_JOB_FAILED;
    }
    return (int)status;
}
