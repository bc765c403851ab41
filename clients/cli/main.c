/* uop: finds the command, and runs it. */
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "cmd/commands.h"
#include "config.h"
#include "options/help.h"
#include "options/hosts.h"

enum {
    ANY_NUMBER = -1
};

#define TAKES(group) (1U << OPTIONS_##group)

static const struct command {
    const char *name, *action; /* the action is a second word, or NULL */
    int most_operands;
    unsigned option_groups; /* beside the common ones */
    enum exit_status (*run)(struct client *client, char **operands);
    const char *help;
} commands[] = {
    {"measure", NULL, ANY_NUMBER,
     TAKES(REQUEST) | TAKES(FILE) | TAKES(SNIPPET) | TAKES(FORM) | TAKES(PREDICT) | TAKES(MODEL) |
         TAKES(SEVERAL) | TAKES(REPORT),
     command_measure, help_measure},
    {"predict", NULL, ANY_NUMBER,
     TAKES(REQUEST) | TAKES(FILE) | TAKES(SNIPPET) | TAKES(FORM) | TAKES(MODEL) | TAKES(VIEWS) |
         TAKES(SEVERAL),
     command_predict, help_predict},
    {"audit", NULL, ANY_NUMBER,
     TAKES(REQUEST) | TAKES(REPORT) | TAKES(MIXING) | TAKES(TABLE_RUN) | TAKES(MODEL) |
         TAKES(LIMIT),
     command_audit, help_audit},
    {"compare", NULL, ANY_NUMBER,
     TAKES(REQUEST) | TAKES(FILE) | TAKES(SNIPPET) | TAKES(GATE) | TAKES(SEVERAL), command_compare,
     help_compare},
    {"batch", NULL, ANY_NUMBER,
     TAKES(REQUEST) | TAKES(FILE) | TAKES(REPORT) | TAKES(BATCH_RUN) | TAKES(MIXING) |
         TAKES(PREDICT) | TAKES(MODEL),
     command_batch, help_batch},
    {"merge", NULL, ANY_NUMBER, TAKES(REPORT) | TAKES(MIXING) | TAKES(MERGE), command_merge,
     help_merge},
    {"instructions", NULL, ANY_NUMBER, TAKES(OPCODE) | TAKES(NAMING), command_instructions,
     help_instructions},
    {"table", NULL, ANY_NUMBER,
     TAKES(REQUEST) | TAKES(REPORT) | TAKES(BATCH_RUN) | TAKES(MIXING) | TAKES(TABLE),
     command_table, help_table},
    {"probe", NULL, ANY_NUMBER, TAKES(REQUEST), command_probe, help_probe},
    {"jobs", NULL, 0, TAKES(LABEL) | TAKES(USER) | TAKES(FILTER), command_jobs, help_jobs},
    {"show", NULL, 1, TAKES(REPORT) | TAKES(LISTING), command_show, help_stored},
    {"rerun", NULL, 1, TAKES(LISTING), command_rerun, help_stored},
    {"cancel", NULL, ANY_NUMBER, 0, command_cancel, help_stored},
    {"remove", NULL, ANY_NUMBER, 0, command_remove, help_stored},
    {"token", "create", 1, TAKES(USER) | TAKES(EXPIRY), command_token_create, help_token},
    {"token", "list", 0, 0, command_token_list, help_token},
    {"token", "revoke", 1, 0, command_token_revoke, help_token},
    {"web", NULL, 1, TAKES(WEB), command_web, help_web},
    {"relay", NULL, 0, 0, command_relay, help_relay},
    {"host", NULL, 0, TAKES(SEVERAL), command_host, help_host},
    {"doctor", NULL, 0, 0, command_doctor, help_doctor},
    {"mapping", "list", 0, 0, command_mapping_list, help_mapping},
    {"mapping", "show", 1, 0, command_mapping_show, help_mapping},
    {"mapping", "check", ANY_NUMBER, 0, command_mapping_check, help_mapping},
    {"mapping", "new", 1, 0, command_mapping_new, help_mapping},
    {"mapping", "verify", 0, 0, command_mapping_verify, help_mapping},
};

/* With `by_name`, any action will do. */
static const struct command *find_command(char **words, bool by_name)
{
    for (size_t i = 0; words[0] && i < COUNT_OF(commands); i++) {
        const struct command *command = &commands[i];
        if (strcmp(words[0], command->name) == 0 &&
            (by_name || !command->action || (words[1] && strcmp(words[1], command->action) == 0)))
            return command;
    }
    return NULL;
}

static enum exit_status refuse_command(char **words)
{
    const struct command *named = find_command(words, true);
    if (!words[0] || (named && !words[1])) {
        fputs(named ? named->help : help_overview, stderr);
        return EXIT_USAGE;
    }
    struct suggestion suggestion = {.word = named ? words[1] : words[0]};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!named || strcmp(commands[i].name, named->name) == 0)
            suggestion_offer(&suggestion, named ? commands[i].action : commands[i].name);
    if (suggestion.best)
        return usage_error("unknown command \"%s\"; did you mean \"%s\"?", suggestion.word,
                           suggestion.best);
    if (!named && strchr(words[0], ' '))
        return usage_error("a command comes first, as in: uop measure 'imul rax, rax'");
    return usage_error("unknown command \"%s\"; try 'uop --help'", suggestion.word);
}

static bool takes(const struct command *command, enum option_group group)
{
    unsigned groups = command->option_groups;
    groups |= groups & TAKES(REQUEST) ? TAKES(LABEL) : 0;
    groups |= groups & TAKES(SNIPPET) ? TAKES(LISTING) : 0;
    groups |= groups & TAKES(FILTER) ? TAKES(LIMIT) : 0;
    groups |= groups & TAKES(TABLE) ? TAKES(TABLE_RUN) : 0;
    groups |= groups & (TAKES(FORM) | TAKES(TABLE_RUN)) ? TAKES(OPCODE) : 0;
    return groups & 1U << group;
}

/* The caller frees it. */
static char *list_takers(enum option_group group)
{
    AUTO_BUFFER struct buffer takers = {0};
    size_t left = 0;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        left += takes(&commands[i], group);
    for (const struct command *command = commands; left; command++) {
        if (!takes(command, group))
            continue;
        left--;
        buffer_printf(&takers, "'uop %s%s%s'%s", command->name, command->action ? " " : "",
                      command->action ? command->action : "",
                      left > 1 ? ", "
                      : left   ? " or "
                               : "");
    }
    return xstrdup(buffer_text(&takers));
}

static enum exit_status refuse_option(const char *name, enum option_group group)
{
    AUTO_FREE char *takers = list_takers(group);
    return usage_error("--%s goes with %s", name, takers);
}

static enum exit_status refuse_several(const struct command *command)
{
    AUTO_FREE char *takers = list_takers(OPTIONS_SEVERAL);
    return usage_error("'uop %s' takes one host, so name one with -H; several go with %s",
                       command->name, takers);
}

/* A list in $UOP_HOST must not stop a command that only reads files. */
static bool needs_daemon(const struct command *command)
{
    return command->run != command_merge && command->run != command_mapping_check &&
           command->run != command_relay;
}

static bool needs_shared_daemon(const struct command *command)
{
    return command->help == help_jobs || command->help == help_stored ||
           command->help == help_token;
}

/* Only `compare` takes two of these, and only `measure` and `predict` go through all loops. */
static enum exit_status check_repeats(const struct command *command,
                                      const struct arguments *arguments)
{
    if (arguments->all_loops && !takes(command, OPTIONS_FORM))
        return usage_error("--loop all goes with 'uop measure' or 'uop predict'; here, name one "
                           "loop, or give --loop main");
    if (command->run == command_compare)
        return EXIT_DONE;
    if (arguments->second_file)
        return usage_error("give one file at a time");
    if (json_object_get(arguments->second_fields, "region") ||
        (arguments->all_loops && json_object_get(arguments->fields, "region")))
        return usage_error("give one loop or region at a time, or --loop all");
    if (json_object_get(arguments->second_fields, "elements"))
        return usage_error("give --elements once; a second one is for 'uop compare'");
    return EXIT_DONE;
}

static enum exit_status run_command(const struct command *command,
                                    const struct arguments *arguments)
{
    char **operands = arguments->words + (command->action ? 2 : 1);
    for (int i = 0; operands[i]; i++)
        if (i == command->most_operands)
            return usage_error("unexpected argument \"%s\"", operands[i]);
    for (enum option_group group = OPTIONS_COMMON + 1; group < OPTION_GROUP_COUNT; group++)
        if (arguments->given[group] && !takes(command, group))
            return refuse_option(arguments->given[group], group);
    if (check_repeats(command, arguments) != EXIT_DONE)
        return EXIT_USAGE;
    if (arguments->daemon_option_count && !arguments->local &&
        command->run != command_mapping_check)
        return usage_error("%s goes with --local", arguments->daemon_options[0]);
    if (arguments->local && needs_shared_daemon(command))
        return usage_error("a private daemon keeps nothing for 'uop %s'; leave out --local, or "
                           "name a running daemon with -H",
                           command->name);
    if (arguments->given[OPTIONS_SEVERAL] && !hosts_are_several(arguments))
        return usage_error("--timeout goes with several hosts, as in: -H skx,zen4");
    if (hosts_are_several(arguments) && !takes(command, OPTIONS_SEVERAL) && needs_daemon(command))
        return refuse_several(command);
    struct client client = {.arguments = arguments};
    enum exit_status status = command->run(&client, operands);
    client_close(&client);
    return status;
}

static enum exit_status dispatch(const struct arguments *arguments)
{
    bool asks_help = arguments->words[0] && strcmp(arguments->words[0], "help") == 0;
    if (arguments->help || asks_help) {
        const struct command *named = find_command(arguments->words + asks_help, true);
        if (!named && asks_help && arguments->words[1])
            return refuse_command(arguments->words + 1);
        fputs(named ? named->help : help_overview, stdout);
        return EXIT_DONE;
    }
    if (arguments->version) {
        puts("uop " PACKAGE_VERSION);
        return EXIT_DONE;
    }
    const struct command *command = find_command(arguments->words, false);
    return command ? run_command(command, arguments) : refuse_command(arguments->words);
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    struct arguments arguments;
    enum exit_status status =
        arguments_read(&arguments, argc, argv) ? dispatch(&arguments) : EXIT_USAGE;
    arguments_free(&arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        log_error("cannot write the output");
        return EXIT_JOB_FAILED;
    }
    return (int)status;
}
