#include "options/parser.h"

#include <getopt.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

/* The options of all commands, each name once. */
static struct known_option {
    char *name;
    int code; /* what getopt returns: its letter, or a number above all letters */
    bool takes_value;
    const char *field;
} * known;
static size_t known_count;

bool set_flag(const struct given_option *option)
{
    return *(bool *)option->target = true;
}

bool set_text(const struct given_option *option)
{
    *(const char **)option->target = option->value;
    return true;
}

bool set_count(const struct given_option *option)
{
    uint64_t number;
    if (!text_to_number(option->value, &number) || number > INT32_MAX)
        return refuse("--%s takes a whole number, not \"%s\"", option->name, option->value);
    *(int *)option->target = (int)number;
    return true;
}

bool refuse_repeat(const struct given_option *option, const char *advice)
{
    return refuse("--%s was given twice; %s", option->name, advice);
}

/* The caller frees it. */
static char *name_of(const struct option_spec *option)
{
    const char *name = strstr(option->spelling, "--") + 2;
    return xstrndup(name, strcspn(name, " "));
}

const struct option_spec *find_option(const struct option_spec *options, const char *name)
{
    for (; options && options->spelling; options++) {
        AUTO_FREE char *own = name_of(options);
        if (strcmp(own, name) == 0)
            return options;
    }
    return NULL;
}

const struct option_spec *find_command_option(const struct command *command, const char *name)
{
    const struct option_spec *found = find_option(command->options, name);
    for (size_t i = 0; !found && i < MAX_OPTION_GROUPS && command->groups[i]; i++)
        found = find_option(command->groups[i]->options, name);
    return found;
}

static void add_option(const struct option_spec *option)
{
    AUTO_FREE char *name = name_of(option);
    for (size_t i = 0; i < known_count; i++)
        if (strcmp(known[i].name, name) == 0)
            return;
    char letter = option->spelling[1];
    struct known_option added = {TAKE(name),
                                 letter == '-' ? UCHAR_MAX + 1 + (int)known_count : letter,
                                 strchr(strstr(option->spelling, "--"), ' '), option->field};
    *APPEND(known, known_count) = added;
}

void parser_add_options(const struct option_spec *options)
{
    for (; options && options->spelling; options++)
        add_option(options);
}

void parser_add_command(const struct command *command)
{
    parser_add_options(command->options);
    for (size_t i = 0; i < MAX_OPTION_GROUPS && command->groups[i]; i++)
        parser_add_options(command->groups[i]->options);
}

const char *option_for_field(const char *field)
{
    for (size_t i = 0; i < known_count; i++)
        if (known[i].field && strcmp(known[i].field, field) == 0)
            return known[i].name;
    return NULL;
}

static const char *name_for_code(int code)
{
    for (size_t i = 0; i < known_count; i++)
        if (known[i].code == code)
            return known[i].name;
    return NULL;
}

/* `word` is the last that getopt has read to its end. */
static bool refuse_mistake(const char *word, bool lacks_value)
{
    if (name_for_code(optopt))
        return refuse("--%s %s; see 'uop COMMAND --help'", name_for_code(optopt),
                      lacks_value ? "needs a value" : "takes no value");
    if (optopt)
        return refuse("unknown option -%c; a long one starts with --; see 'uop COMMAND --help'",
                      optopt);
    AUTO_FREE char *name = xstrndup(word + 2, strcspn(word + 2, "="));
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < known_count; i++) {
        if (text_starts_with(known[i].name, name))
            return refuse("--%s starts several options, such as --%s; write one out", name,
                          known[i].name);
        suggestion_offer(&suggestion, known[i].name);
    }
    if (suggestion.best)
        return refuse("unknown option --%s; did you mean --%s?", name, suggestion.best);
    return refuse("unknown option --%s; see 'uop COMMAND --help'", name);
}

bool command_line_read(struct command_line *line, int argc, char **argv)
{
    AUTO_FREE struct option *options = xcalloc(known_count + 1, sizeof *options);
    AUTO_BUFFER struct buffer letters = {0};
    buffer_printf(&letters, ":"); /* keeps getopt from printing */
    for (size_t i = 0; i < known_count; i++) {
        options[i] = (struct option){known[i].name, known[i].takes_value, NULL, known[i].code};
        if (known[i].code <= UCHAR_MAX)
            buffer_printf(&letters, "%c%s", known[i].code, known[i].takes_value ? ":" : "");
    }
    for (int code; (code = getopt_long(argc, argv, letters.data, options, NULL)) != -1;) {
        if (!name_for_code(code))
            return refuse_mistake(argv[optind - 1], code == ':');
        *APPEND(line->options, line->option_count) =
            (struct given_option){name_for_code(code), .value = optarg};
    }
    line->words = argv + optind;
    return true;
}

bool command_line_has(const struct command_line *line, const char *name)
{
    for (size_t i = 0; i < line->option_count; i++)
        if (strcmp(line->options[i].name, name) == 0)
            return true;
    return false;
}
