/* uop measure */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "cmd/commands.h"
#include "cmd/measure.h"
#include "cmd/multi_host.h"
#include "options/hosts.h"
#include "render/choices.h"
#include "render/loop_table.h"
#include "render/result.h"
#include "table/forms.h"
#include "util/print.h"
#include "llvm/exegesis.h"
#include "llvm/opcodes.h"

static enum exit_status read_input(const char *file, char **operands, struct input *input)
{
    if (operands[0] && operands[1])
        return usage_error("give the snippet as one argument, in quotes: 'imul rax, rax'");
    if (operands[0] && file)
        return usage_error("give a snippet or -f FILE, not both");
    if (operands[0])
        return input_read_word(input, operands[0], "snippet");
    if (!file && isatty(STDIN_FILENO))
        return usage_error("give a snippet, as in: uop measure 'imul rax, rax'");
    return input_read_file(input, file ? file : "-");
}

enum exit_status measure_show(const struct arguments *arguments, const json_t *job,
                              const struct input *input, bool one_of_several)
{
    const json_t *result = json_object_get(job, "result");
    if (!job)
        return EXIT_NO_DAEMON;
    if (arguments->json)
        (one_of_several ? print_json_line : print_json)(job);
    else if (result)
        print_result(result, arguments->listing);
    else
        print_failure(json_object_get(job, "error"), input);
    return result ? EXIT_DONE : EXIT_JOB_FAILED;
}

static enum exit_status measure_each_region(struct client *client, const struct inquiry *inquiry,
                                            json_t *request, const json_t *regions,
                                            const struct input *input)
{
    enum exit_status worst = EXIT_DONE;
    for (size_t i = 0; i < json_array_size(regions) && worst != EXIT_NO_DAEMON; i++) {
        if (i && !client->arguments->json)
            print_blank();
        json_object_set(request, "region", json_object_get(json_array_get(regions, i), "number"));
        AUTO_JSON json_t *job = inquiry->ask(client, request);
        enum exit_status status = inquiry->show(client->arguments, job, input, true);
        worst = status > worst ? status : worst;
    }
    return worst;
}

static void print_failures(const json_t *choices, const json_t *jobs, const struct input *input)
{
    fflush(stdout);
    for (size_t i = 0; i < json_array_size(jobs); i++) {
        const json_t *choice = json_array_get(choices, i);
        const json_t *error = json_object_get(json_array_get(jobs, i), "error");
        if (!error)
            continue;
        log_error("%s %.0f failed:", json_text(choice, "kind", ""), number_in(choice, "number"));
        print_failure(error, input);
    }
}

static enum exit_status tabulate_loops(struct client *client, json_t *request,
                                       const json_t *choices, const struct input *input)
{
    AUTO_JSON json_t *jobs = json_array();
    enum exit_status worst = EXIT_DONE;
    loop_table_begin(client->arguments, choices);
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *choice = json_array_get(choices, i);
        json_object_set(request, "region", json_object_get(choice, "number"));
        json_t *job = client_measure(client, request);
        if (!job)
            return EXIT_NO_DAEMON;
        json_array_append_new(jobs, job);
        loop_table_add(client->arguments, choice, job);
        worst = json_object_get(job, "result") ? worst : EXIT_JOB_FAILED;
    }
    loop_table_end(choices, jobs);
    print_failures(choices, jobs, input);
    return worst;
}

static enum exit_status measure_main_loop(struct client *client, const struct inquiry *inquiry,
                                          const json_t *request, const json_t *loops,
                                          const struct input *input)
{
    AUTO_JSON json_t *job = inquiry->ask(client, request);
    enum exit_status status = inquiry->show(client->arguments, job, input, false);
    const json_t *result =
        json_object_get(json_is_array(job) ? json_array_get(job, 0) : job, "result");
    FILE *file = result && !client->arguments->given[OPTIONS_REPORT] ? stdout : stderr;
    if (job && !json_object_get(json_object_get(job, "error"), "choices")) {
        fputc('\n', file);
        print_other_loops(file, input->name, loops, json_object_get(result, "region"));
    }
    return status;
}

static enum exit_status measure(struct client *client, const struct inquiry *inquiry,
                                const struct input *input)
{
    const struct arguments *arguments = client->arguments;
    AUTO_JSON json_t *request = input_request(input, arguments, "uops");
    if (!request)
        return EXIT_USAGE;
    if (hosts_are_several(arguments))
        return several_inquire(arguments, inquiry, request, input);
    AUTO_JSON json_t *job = inquiry->ask(client, request);
    const json_t *each = choices_to_go_through(job, arguments->all_loops);
    if (each && arguments->all_loops && inquiry->tabulates && !arguments->json &&
        !arguments->listing)
        return tabulate_loops(client, request, each, input);
    if (each)
        return measure_each_region(client, inquiry, request, each, input);
    if (!arguments->json && choose_main_loop(request, job))
        return measure_main_loop(client, inquiry, request, loops_offered(job), input);
    return inquiry->show(arguments, job, input, arguments->all_loops);
}

/* Some forms, such as cdq, are spelt as their mnemonics are. */
static bool is_bare_mnemonic(const json_t *forms, const char *word)
{
    bool is_mnemonic = false;
    size_t i;
    json_t *form;
    json_array_foreach (forms, i, form) {
        if (strcasecmp(json_text(form, "name", ""), word) == 0)
            return false;
        is_mnemonic |= strcasecmp(json_text(form, "mnemonic", ""), word) == 0;
    }
    return is_mnemonic;
}

/* The daemon's refusal has room for only a few of them. */
static enum exit_status list_if_mnemonic(struct client *client, const char *spelling)
{
    if (strchr(spelling, ' ') || client->arguments->json)
        return EXIT_DONE;
    AUTO_JSON json_t *forms = forms_fetch(client, spelling);
    if (!is_bare_mnemonic(forms, spelling))
        return forms ? EXIT_DONE : EXIT_NO_DAEMON;
    forms_print(forms);
    fflush(stdout);
    return usage_error("name one of these forms, or measure them all with: uop table %s", spelling);
}

/* For people, a form without a mode gets its latencies and then all the rest. */
static enum exit_status measure_form_fully(struct client *client, json_t *request,
                                           const struct input *input)
{
    AUTO_JSON json_t *latency = client_measure(client, request), *rest = NULL;
    const json_t *first = json_object_get(latency, "result");
    if (!first)
        return measure_show(client->arguments, latency, input, false);
    print_subject(first);
    print_findings(first, client->arguments->listing);
    json_object_set_new(request, "mode", json_string("uops"));
    rest = client_measure(client, request);
    const json_t *second = json_object_get(rest, "result");
    if (!second)
        return measure_show(client->arguments, rest, input, false);
    if (json_array_size(json_object_get(first, "unavailable")) ||
        json_array_size(json_object_get(first, "warnings")))
        print_blank();
    print_findings(second, client->arguments->listing);
    print_origin(second);
    return EXIT_DONE;
}

static enum exit_status measure_form(struct client *client, const struct inquiry *inquiry,
                                     const char *spelling, bool one_of_several)
{
    const struct arguments *arguments = client->arguments;
    AUTO_FREE char *copy = xstrdup(spelling);
    struct input input = {.name = text_trim(copy)};
    AUTO_JSON json_t *request = json_pack("{ss ss*}", "instruction", input.name, "mode",
                                          inquiry->forms_once ? NULL : "latency");
    if (!request || !*input.name)
        return usage_error("--instruction takes a form, such as 'imul r64, r64'");
    json_object_update(request, arguments->fields);
    if (hosts_are_several(arguments))
        return several_inquire(arguments, inquiry, request, &input);
    enum exit_status status = list_if_mnemonic(client, input.name);
    if (status != EXIT_DONE)
        return status;
    if (!inquiry->forms_once && !arguments->json && !json_object_get(arguments->fields, "mode"))
        return measure_form_fully(client, request, &input);
    AUTO_JSON json_t *job = inquiry->ask(client, request);
    return inquiry->show(arguments, job, &input, one_of_several);
}

/* Like llvm-exegesis, it takes one form of each. */
static enum exit_status measure_opcodes(struct client *client, const struct inquiry *inquiry)
{
    const struct arguments *arguments = client->arguments;
    if (hosts_are_several(arguments))
        return usage_error("--opcode-name takes one host; with several, use --instruction");
    AUTO_JSON json_t *groups = NULL;
    enum exit_status worst = opcodes_select(client, &groups);
    size_t count = json_array_size(groups);
    for (size_t i = 0; i < count && worst != EXIT_NO_DAEMON; i++) {
        const json_t *forms = json_array_get(groups, i);
        const char *name = json_text(json_array_get(forms, 0), "name", "");
        if (i && !arguments->json && !arguments->given[OPTIONS_REPORT])
            print_blank();
        fflush(stdout);
        if (json_array_size(forms) > 1)
            log_info("%s has %zu forms, which 'uop table' measures; this is %s",
                     json_string_value(json_array_get(arguments->opcode_names, i)),
                     json_array_size(forms), name);
        enum exit_status status = measure_form(client, inquiry, name, count > 1);
        worst = status > worst ? status : worst;
    }
    return worst;
}

enum exit_status measure_with(struct client *client, char **operands, const struct inquiry *inquiry)
{
    const struct arguments *arguments = client->arguments;
    bool has_snippet = operands[0] || arguments->file || arguments->hex;
    if (arguments->opcode_names && (has_snippet || arguments->instruction))
        return usage_error("give opcodes, separated by commas, and no snippet or form: "
                           "--opcode-name IMUL64rr,ADD32rm");
    if (arguments->instruction && has_snippet)
        return usage_error(
            "give one form, in quotes, and no snippet: --instruction 'imul r64, r64'");
    if (arguments->all_loops && (arguments->instruction || arguments->opcode_names))
        return usage_error("--loop all goes with a snippet or a file, not a form");
    if (arguments->opcode_names)
        return measure_opcodes(client, inquiry);
    if (arguments->instruction)
        return measure_form(client, inquiry, arguments->instruction, false);
    struct input input = {0};
    enum exit_status status = read_input(client->arguments->file, operands, &input);
    if (status == EXIT_DONE)
        status = measure(client, inquiry, &input);
    buffer_free(&input.text);
    return status;
}

enum exit_status command_measure(struct client *client, char **operands)
{
    if (client->arguments->given[OPTIONS_REPORT])
        return exegesis_measure(client, operands);
    return measure_with(client, operands,
                        &(struct inquiry){client_measure, measure_show, .tabulates = true});
}
