#include "options/arguments.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "options/state_options.h"

#define refuse(...) (log_error(__VA_ARGS__), false)

struct rule {
    const char *name;
    char letter; /* or 0 */
    enum option_group group;
    bool (*apply)(struct arguments *arguments, const struct rule *rule, char *value);
    size_t member; /* where in the arguments, for set_flag, set_word and set_count */
};

static bool set_flag(struct arguments *arguments, const struct rule *rule, char *value)
{
    (void)value;
    return *(bool *)((char *)arguments + rule->member) = true;
}

static bool set_word(struct arguments *arguments, const struct rule *rule, char *value)
{
    *(const char **)((char *)arguments + rule->member) = value;
    return true;
}

static bool set_count(struct arguments *arguments, const struct rule *rule, char *value)
{
    uint64_t number;
    if (!text_to_number(value, &number) || number > INT32_MAX)
        return refuse("--%s takes a whole number, not \"%s\"", rule->name, value);
    *(int *)((char *)arguments + rule->member) = (int)number;
    return true;
}

static bool set_file(struct arguments *arguments, const struct rule *rule, char *value)
{
    (void)rule;
    if (arguments->second_file)
        return refuse("too many files");
    *(arguments->file ? &arguments->second_file : &arguments->file) = value;
    return true;
}

static bool pass_to_daemon(struct arguments *arguments, const struct rule *rule, char *value)
{
    *APPEND(arguments->daemon_options, arguments->daemon_option_count) =
        strcmp(rule->name, "cores") == 0 ? "--cores" : "--conf-dir";
    *APPEND(arguments->daemon_options, arguments->daemon_option_count) = value;
    return true;
}

/* A field is named as its option, with underscores for hyphens. */
static char *field_of(const struct rule *rule)
{
    char *field = xstrdup(rule->name);
    for (char *hyphen; (hyphen = strchr(field, '-'));)
        *hyphen = '_';
    return field;
}

/* It takes the value over. */
static bool set_field(struct arguments *arguments, const struct rule *rule, json_t *value)
{
    AUTO_FREE char *field = field_of(rule);
    return json_object_set_new(arguments->fields, field, value) == 0;
}

static bool set_text(struct arguments *arguments, const struct rule *rule, char *value)
{
    return set_field(arguments, rule, json_string(value)) ||
           refuse("--%s takes UTF-8 text", rule->name);
}

/* Whoever repeats one of these means both, so the last must not win in silence. */
static bool refuse_repeat(const struct rule *rule, const char *advice)
{
    return refuse("--%s was given twice; %s", rule->name, advice);
}

static bool set_host(struct arguments *arguments, const struct rule *rule, char *value)
{
    return arguments->host ? refuse_repeat(rule, "join hosts with commas")
                           : set_word(arguments, rule, value);
}

static bool set_cpu(struct arguments *arguments, const struct rule *rule, char *value)
{
    return json_object_get(arguments->fields, rule->name)
               ? refuse_repeat(rule, "'uop predict' takes CPUs joined with commas")
               : set_text(arguments, rule, value);
}

static bool set_instruction(struct arguments *arguments, const struct rule *rule, char *value)
{
    return arguments->instruction ? refuse_repeat(rule, "'uop table' takes several forms")
                                  : set_word(arguments, rule, value);
}

static bool set_number(struct arguments *arguments, const struct rule *rule, char *value)
{
    uint64_t number;
    if (text_to_number(value, &number) && number <= INT32_MAX)
        return set_field(arguments, rule, json_integer((json_int_t)number));
    return refuse("--%s takes a whole number, not \"%s\"", rule->name, value);
}

static bool add_to_list(struct arguments *arguments, const struct rule *rule, char *list)
{
    for (char *name; (name = strsep(&list, ","));) {
        AUTO_JSON json_t *item = json_string(text_trim(name));
        if (!item)
            return refuse("--%s takes UTF-8 text", rule->name);
        json_append_under(arguments->fields, rule->name, item);
    }
    return true;
}

static bool add_opcodes(struct arguments *arguments, const struct rule *rule, char *list)
{
    if (!arguments->opcode_names)
        arguments->opcode_names = json_array();
    for (char *name; (name = strsep(&list, ", \t\r\n"));)
        if (*name && json_array_append_new(arguments->opcode_names, json_string(name)) < 0)
            return refuse("--%s takes UTF-8 text", rule->name);
    return true;
}

static bool set_answer(struct arguments *arguments, const struct rule *rule, char *value)
{
    bool yes = strcmp(value, "yes") == 0 || strcmp(value, "true") == 0;
    if (yes || strcmp(value, "no") == 0 || strcmp(value, "false") == 0)
        return set_field(arguments, rule, json_boolean(yes));
    return refuse("--%s takes yes or no", rule->name);
}

/* For an option of which B has the second. It takes the value over. */
static bool set_side_field(struct arguments *arguments, const struct rule *rule, const char *field,
                           json_t *taken)
{
    AUTO_JSON json_t *value = taken;
    if (json_object_get(arguments->second_fields, field))
        return refuse("give --%s once, or for 'uop compare' twice", rule->name);
    bool is_second = json_object_get(arguments->fields, field);
    return json_object_set(is_second ? arguments->second_fields : arguments->fields, field,
                           value) == 0 ||
           refuse("--%s takes UTF-8 text", rule->name);
}

static bool set_region(struct arguments *arguments, const struct rule *rule, char *value)
{
    if (strcmp(value, "all") == 0)
        return arguments->all_loops = true;
    return set_side_field(arguments, rule, "region", json_string(value));
}

static bool set_elements(struct arguments *arguments, const struct rule *rule, char *value)
{
    char *end;
    double count = strtod(value, &end);
    if (*end || !isfinite(count) || count <= 0)
        return refuse("--%s takes a positive number, not \"%s\"", rule->name, value);
    bool is_whole = count <= INT32_MAX && count == floor(count);
    return set_side_field(arguments, rule, rule->name,
                          is_whole ? json_integer((json_int_t)count) : json_real(count));
}

static bool add_register(struct arguments *arguments, const struct rule *rule, char *value)
{
    (void)rule;
    return state_add_register(arguments->fields, value) ||
           refuse("--register takes NAME=VALUE, such as rax=0x10 or ymm1=f32:1.5");
}

static bool add_memory(struct arguments *arguments, const struct rule *rule, char *value)
{
    (void)rule;
    return state_add_memory(arguments->fields, &arguments->uploads, value);
}

static bool add_chain(struct arguments *arguments, const struct rule *rule, char *value)
{
    (void)rule;
    return state_add_chain(arguments->fields, value) ||
           refuse("--chain takes a size, such as 256K");
}

static bool set_true(struct arguments *arguments, const struct rule *rule, char *value)
{
    (void)value;
    return set_field(arguments, rule, json_true());
}

static bool set_predict_only(struct arguments *arguments, const struct rule *rule, char *value)
{
    (void)rule, (void)value;
    return set_field(arguments, &(struct rule){.name = "predict"}, json_string("only"));
}

static bool add_sizes(struct arguments *arguments, const struct rule *rule, char *list)
{
    if (!json_object_get(arguments->fields, rule->name))
        set_field(arguments, rule, json_object());
    struct arguments sizes = {.fields = json_object_get(arguments->fields, rule->name)};
    for (char *size; (size = strsep(&list, ","));) {
        char *name = text_trim(strsep(&size, "="));
        uint64_t number;
        if (!size || !text_to_number(text_trim(size), &number) || number > INT32_MAX ||
            !set_field(&sizes, &(struct rule){.name = name}, json_integer((json_int_t)number)))
            return refuse("--%s takes NAME=SIZE, such as load_queue=32,store_queue=16", rule->name);
    }
    return true;
}

#define MEMBER(name) offsetof(struct arguments, name)

/* All take a value but those of set_flag, set_true and set_predict_only. */
static const struct rule rules[] = {
    {"help", 'h', OPTIONS_COMMON, set_flag, MEMBER(help)},
    {"host", 'H', OPTIONS_COMMON, set_host, MEMBER(host)},
    {"json", 0, OPTIONS_COMMON, set_flag, MEMBER(json)},
    {"local", 0, OPTIONS_COMMON, set_flag, MEMBER(local)},
    {"version", 0, OPTIONS_COMMON, set_flag, MEMBER(version)},
    {"ca-cert", 0, OPTIONS_COMMON, set_word, MEMBER(ca_cert)},
    {"token-file", 0, OPTIONS_COMMON, set_word, MEMBER(token_file)},
    {"patience", 0, OPTIONS_COMMON, set_count, MEMBER(patience)},
    {"timeout", 0, OPTIONS_SEVERAL, set_count, MEMBER(timeout)},
    {"conf-dir", 0, OPTIONS_COMMON, pass_to_daemon, 0},
    {"cores", 0, OPTIONS_COMMON, pass_to_daemon, 0},
    {"events", 'e', OPTIONS_REQUEST, add_to_list, 0},
    {"syntax", 0, OPTIONS_REQUEST, set_text, 0},
    {"mode", 0, OPTIONS_REQUEST, set_text, 0},
    {"label", 0, OPTIONS_LABEL, set_text, 0},
    {"budget-ms", 0, OPTIONS_REQUEST, set_number, 0},
    {"unroll", 0, OPTIONS_REQUEST, set_number, 0},
    {"core", 0, OPTIONS_REQUEST, set_number, 0},
    {"align", 0, OPTIONS_REQUEST, set_number, 0},
    {"repetition", 0, OPTIONS_REQUEST, set_text, 0},
    {"denormals", 0, OPTIONS_REQUEST, set_text, 0},
    {"setup", 0, OPTIONS_REQUEST, set_text, 0},
    {"register", 'r', OPTIONS_REQUEST, add_register, 0},
    {"memory", 0, OPTIONS_REQUEST, add_memory, 0},
    {"chain", 0, OPTIONS_REQUEST, add_chain, 0},
    {"region", 0, OPTIONS_REQUEST, set_region, 0},
    {"loop", 0, OPTIONS_REQUEST, set_region, 0},
    {"loop-body", 0, OPTIONS_REQUEST, set_answer, 0},
    {"elements", 0, OPTIONS_REQUEST, set_elements, 0},
    {"fail-if-slower", 0, OPTIONS_GATE, set_word, MEMBER(fail_if_slower)},
    {"file", 'f', OPTIONS_FILE, set_file, 0},
    {"hex", 0, OPTIONS_SNIPPET, set_flag, MEMBER(hex)},
    {"listing", 0, OPTIONS_LISTING, set_flag, MEMBER(listing)},
    {"format", 0, OPTIONS_REPORT, set_word, MEMBER(format)},
    {"output", 'o', OPTIONS_REPORT, set_word, MEMBER(output)},
    {"resume", 0, OPTIONS_BATCH_RUN, set_flag, MEMBER(resume)},
    {"shard", 0, OPTIONS_BATCH_RUN, set_word, MEMBER(shard)},
    {"mix-cpus", 0, OPTIONS_MIXING, set_flag, MEMBER(mix_cpus)},
    {"allow-missing", 0, OPTIONS_MERGE, set_flag, MEMBER(allow_missing)},
    {"instruction", 'i', OPTIONS_FORM, set_instruction, MEMBER(instruction)},
    {"ports", 0, OPTIONS_TABLE_RUN, set_flag, MEMBER(ports)},
    {"clusters", 0, OPTIONS_TABLE, set_flag, MEMBER(clusters)},
    {"from", 0, OPTIONS_TABLE_RUN, set_word, MEMBER(from)},
    {"diff", 0, OPTIONS_TABLE, set_flag, MEMBER(diff)},
    {"remeasure", 0, OPTIONS_TABLE, set_flag, MEMBER(remeasure)},
    {"opcode-name", 0, OPTIONS_OPCODE, add_opcodes, 0},
    {"llvm", 0, OPTIONS_NAMING, set_flag, MEMBER(llvm)},
    {"predict", 0, OPTIONS_PREDICT, set_true, 0},
    {"predict-only", 0, OPTIONS_PREDICT, set_predict_only, 0},
    {"cpu", 0, OPTIONS_MODEL, set_cpu, 0},
    {"pipeline", 0, OPTIONS_MODEL, add_sizes, 0},
    {"aliasing", 0, OPTIONS_MODEL, set_true, 0},
    {"timeline", 0, OPTIONS_MODEL, set_number, 0},
    {"views", 0, OPTIONS_VIEWS, set_word, MEMBER(views)},
    {"state", 0, OPTIONS_FILTER, set_word, MEMBER(state)},
    {"since", 0, OPTIONS_FILTER, set_word, MEMBER(since)},
    {"until", 0, OPTIONS_FILTER, set_word, MEMBER(until)},
    {"limit", 0, OPTIONS_LIMIT, set_count, MEMBER(limit)},
    {"port", 0, OPTIONS_WEB, set_count, MEMBER(port)},
    {"no-browser", 0, OPTIONS_WEB, set_flag, MEMBER(no_browser)},
    {"user", 0, OPTIONS_USER, set_word, MEMBER(user)},
    {"expires-days", 0, OPTIONS_EXPIRY, set_number, 0},
};

static bool shapes_request(enum option_group group)
{
    return group == OPTIONS_REQUEST || group == OPTIONS_LABEL || group == OPTIONS_SNIPPET ||
           group == OPTIONS_FORM || group == OPTIONS_PREDICT || group == OPTIONS_MODEL ||
           group == OPTIONS_EXPIRY;
}

const char *arguments_option_for(const char *field)
{
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        AUTO_FREE char *own = rule->apply == add_register ? xstrdup("registers") : field_of(rule);
        if (shapes_request(rule->group) && strcmp(own, field) == 0)
            return rule->name;
    }
    return NULL;
}

/* What getopt gives for a rule. */
static int code_of(const struct rule *rule)
{
    return rule->letter ? rule->letter : UCHAR_MAX + 1 + (int)(rule - rules);
}

static void describe_to_getopt(struct option *options, struct buffer *letters)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        bool is_flag = rules[i].apply == set_flag || rules[i].apply == set_true ||
                       rules[i].apply == set_predict_only;
        options[i] = (struct option){rules[i].name, is_flag ? no_argument : required_argument, NULL,
                                     code_of(&rules[i])};
        if (rules[i].letter)
            buffer_printf(letters, "%c%s", rules[i].letter, is_flag ? "" : ":");
    }
}

static const struct rule *rule_of(int code)
{
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (code_of(rule) == code)
            return rule;
    return NULL;
}

/* `word` is the last that getopt has read to its end. */
static bool refuse_mistake(const char *word, bool lacks_value)
{
    const struct rule *rule = rule_of(optopt);
    if (rule)
        return refuse("--%s %s; see 'uop COMMAND --help'", rule->name,
                      lacks_value ? "needs a value" : "takes no value");
    if (optopt)
        return refuse("unknown option -%c; a long one starts with --; see 'uop COMMAND --help'",
                      optopt);
    AUTO_FREE char *name = xasprintf("%.*s", (int)strcspn(word + 2, "="), word + 2);
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (text_starts_with(rules[i].name, name))
            return refuse("--%s starts several options, such as --%s; write one out", name,
                          rules[i].name);
        suggestion_offer(&suggestion, rules[i].name);
    }
    if (suggestion.best)
        return refuse("unknown option --%s; did you mean --%s?", name, suggestion.best);
    return refuse("unknown option --%s; see 'uop COMMAND --help'", name);
}

bool arguments_read(struct arguments *arguments, int argc, char **argv)
{
    *arguments = (struct arguments){
        .patience = 60, .limit = 20, .fields = json_object(), .second_fields = json_object()};
    struct option options[COUNT_OF(rules) + 1] = {0};
    AUTO_BUFFER struct buffer letters = {0};
    buffer_printf(&letters, ":"); /* keeps getopt from printing */
    describe_to_getopt(options, &letters);
    for (int code; (code = getopt_long(argc, argv, letters.data, options, NULL)) != -1;) {
        const struct rule *rule = rule_of(code);
        if (!rule)
            return refuse_mistake(argv[optind - 1], code == ':');
        arguments->given[rule->group] = rule->name;
        if (!rule->apply(arguments, rule, optarg))
            return false;
    }
    arguments->words = argv + optind;
    if (arguments->local && arguments->host)
        return refuse("--local and -H each name a daemon; give one");
    return true;
}

void arguments_free(struct arguments *arguments)
{
    free(arguments->daemon_options);
    uploads_free(&arguments->uploads);
    json_decref(arguments->fields);
    json_decref(arguments->second_fields);
    json_decref(arguments->opcode_names);
}
