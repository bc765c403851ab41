/* uop measure */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "cmd/exegesis.h"
#include "cmd/measure.h"
#include "cmd/multi_host.h"
#include "cmd/sweep.h"
#include "net/job.h"
#include "render/choices.h"
#include "render/loop_table.h"
#include "render/result.h"
#include "table/forms.h"
#include "util/print.h"
#include "llvm/opcodes.h"

struct code_options code_options;

static bool set_file(const struct given_option *option)
{
    return code_options.file ? refuse("give one file at a time") : set_text(option);
}

static bool set_instruction(const struct given_option *option)
{
    return code_options.instruction ? refuse_repeat(option, "'uop table' takes several forms")
                                    : set_text(option);
}

const struct option_group code_group = {
    "Options of the input:",
    OPTIONS(
        {"-f, --file FILE", "read the snippet from a file", set_file, .target = &code_options.file},
        HEX_OPTION,
        {"-i, --instruction FORM",
         "take an instruction form, such as 'imul r64, r64', in place of a snippet; a mnemonic "
         "alone lists its forms",
         set_instruction, &code_options.instruction, "instruction"},
        OPCODE_OPTION)};

static enum exit_status read_input(const char *file, char **operands, struct input *input)
{
    if (operands[0] && operands[1])
        return usage_error("give the snippet as one argument, in quotes: 'imul rax, rax'");
    if (operands[0] && file)
        return usage_error("give a snippet or -f FILE, not both");
    if (operands[0])
        return input_read_word(input, operands[0], "snippet");
    if (!file && json_object_get(request_options.fields, "call")) {
        input->name = "--call";
        return EXIT_DONE;
    }
    if (!file && isatty(STDIN_FILENO))
        return usage_error("give a snippet, as in: uop measure 'imul rax, rax'");
    return input_read_file(input, file ? file : "-");
}

enum exit_status show_measurement(const json_t *job, const struct input *input, bool one_of_several)
{
    const json_t *result = json_object_get(job, "result");
    if (!job)
        return EXIT_NO_DAEMON;
    if (output_options.json)
        (one_of_several ? print_json_line : print_json)(job);
    else if (result)
        print_result(result, output_options.full_listing);
    else
        print_failure(json_object_get(job, "error"), input);
    return result ? EXIT_DONE : EXIT_JOB_FAILED;
}

static enum exit_status measure_each_region(struct client *client, const struct job_kind *kind,
                                            json_t *request, const json_t *regions,
                                            const struct input *input)
{
    enum exit_status worst = EXIT_DONE;
    for (size_t i = 0; i < json_array_size(regions) && worst != EXIT_NO_DAEMON; i++) {
        if (i && !output_options.json)
            print_blank();
        json_object_set(request, "region", json_object_get(json_array_get(regions, i), "number"));
        AUTO_JSON json_t *job = kind->send(client, request);
        enum exit_status status = kind->show(job, input, true);
        worst = worse_status(worst, status);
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
    loop_table_begin(request, choices);
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *choice = json_array_get(choices, i);
        json_object_set(request, "region", json_object_get(choice, "number"));
        json_t *job = client_measure(client, request);
        if (!job)
            return EXIT_NO_DAEMON;
        json_array_append_new(jobs, job);
        loop_table_add(request, choice, job);
        worst = json_object_get(job, "result") ? worst : EXIT_JOB_FAILED;
    }
    loop_table_end(choices, jobs);
    print_failures(choices, jobs, input);
    return worst;
}

static enum exit_status measure_main_loop(struct client *client, const struct job_kind *kind,
                                          const json_t *request, const json_t *loops,
                                          const struct input *input)
{
    AUTO_JSON json_t *job = kind->send(client, request);
    enum exit_status status = kind->show(job, input, false);
    const json_t *result =
        json_object_get(json_is_array(job) ? json_array_get(job, 0) : job, "result");
    FILE *file = result && !wants_output_file() ? stdout : stderr;
    if (job && !json_object_get(json_object_get(job, "error"), "choices")) {
        fputc('\n', file);
        print_other_loops(file, input->name, loops, json_object_get(result, "region"));
    }
    return status;
}

static enum exit_status measure(struct client *client, const struct job_kind *kind,
                                const struct input *input)
{
    AUTO_JSON json_t *request =
        input_request(input, &request_options, request_options.sweep ? "cycles" : "uops");
    if (!request)
        return EXIT_USAGE;
    if (request_options.sweep)
        return run_sweep(client, request, input, (struct gate){0});
    if (hosts_are_several(&connection_options))
        return multi_host_run(client, kind, request, input);
    AUTO_JSON json_t *job = kind->send(client, request);
    const json_t *each = choices_to_go_through(job, request_options.all_loops);
    if (each && request_options.all_loops && kind->tabulates_loops && !output_options.json &&
        !output_options.full_listing)
        return tabulate_loops(client, request, each, input);
    if (each)
        return measure_each_region(client, kind, request, each, input);
    if (!output_options.json && choose_main_loop(request, job))
        return measure_main_loop(client, kind, request, loops_offered(job), input);
    return kind->show(job, input, request_options.all_loops);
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
    if (strchr(spelling, ' ') || output_options.json)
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
        return show_measurement(latency, input, false);
    print_subject(first);
    print_result_body(first, output_options.full_listing);
    json_object_set_new(request, "mode", json_string("uops"));
    rest = client_measure(client, request);
    const json_t *second = json_object_get(rest, "result");
    if (!second)
        return show_measurement(rest, input, false);
    if (json_array_size(json_object_get(first, "unavailable")) ||
        json_array_size(json_object_get(first, "warnings")))
        print_blank();
    print_result_body(second, output_options.full_listing);
    print_origin(second);
    return EXIT_DONE;
}

static enum exit_status measure_form(struct client *client, const struct job_kind *kind,
                                     const char *spelling, bool one_of_several)
{
    AUTO_FREE char *copy = xstrdup(spelling);
    struct input input = {.name = text_trim(copy)};
    AUTO_JSON json_t *request = json_pack("{ss ss*}", "instruction", input.name, "mode",
                                          kind->one_job_per_form ? NULL : "latency");
    if (!request || !*input.name)
        return usage_error("--instruction takes a form, such as 'imul r64, r64'");
    json_object_update(request, request_options.fields);
    if (hosts_are_several(&connection_options))
        return multi_host_run(client, kind, request, &input);
    enum exit_status status = list_if_mnemonic(client, input.name);
    if (status != EXIT_DONE)
        return status;
    if (!kind->one_job_per_form && !output_options.json &&
        !json_object_get(request_options.fields, "mode"))
        return measure_form_fully(client, request, &input);
    AUTO_JSON json_t *job = kind->send(client, request);
    return kind->show(job, &input, one_of_several);
}

/* Like llvm-exegesis, it takes one form of each. */
static enum exit_status measure_opcodes(struct client *client, const struct job_kind *kind)
{
    if (hosts_are_several(&connection_options))
        return usage_error("--opcode-name takes one host; with several, use --instruction");
    AUTO_JSON json_t *groups = NULL;
    enum exit_status worst = opcodes_select(client, form_options.opcode_names, &groups);
    size_t count = json_array_size(groups);
    for (size_t i = 0; i < count && worst != EXIT_NO_DAEMON; i++) {
        const json_t *forms = json_array_get(groups, i);
        const char *name = json_text(json_array_get(forms, 0), "name", "");
        if (i && !output_options.json && !wants_output_file())
            print_blank();
        fflush(stdout);
        if (json_array_size(forms) > 1)
            log_info("%s has %zu forms, which 'uop table' measures; this is %s",
                     json_string_value(json_array_get(form_options.opcode_names, i)),
                     json_array_size(forms), name);
        enum exit_status status = measure_form(client, kind, name, count > 1);
        worst = worse_status(worst, status);
    }
    return worst;
}

enum exit_status run_on_code(struct client *client, char **operands, const struct job_kind *kind)
{
    bool has_snippet = operands[0] || code_options.file || request_options.hex;
    if (form_options.opcode_names && (has_snippet || code_options.instruction))
        return usage_error("give opcodes, separated by commas, and no snippet or form: "
                           "--opcode-name IMUL64rr,ADD32rm");
    if (code_options.instruction && has_snippet)
        return usage_error(
            "give one form, in quotes, and no snippet: --instruction 'imul r64, r64'");
    if (request_options.all_loops && (code_options.instruction || form_options.opcode_names))
        return usage_error("--loop all goes with a snippet or a file, not a form");
    if (request_options.sweep && (code_options.instruction || form_options.opcode_names))
        return usage_error("--set goes with a snippet, a file or a call, not a form");
    if (form_options.opcode_names)
        return measure_opcodes(client, kind);
    if (code_options.instruction)
        return measure_form(client, kind, code_options.instruction, false);
    struct input input = {0};
    enum exit_status status = read_input(code_options.file, operands, &input);
    if (status == EXIT_DONE)
        status = measure(client, kind, &input);
    buffer_free(&input.text);
    return status;
}

static enum exit_status run_measure(struct client *client, char **operands)
{
    if (wants_output_file() && !request_options.sweep)
        return measure_for_exegesis(client, operands);
    return run_on_code(
        client, operands,
        &(struct job_kind){client_measure, show_measurement, .tabulates_loops = true});
}

const struct command measure_command = {
    .name = "measure",
    .summary = "measure the cycles, uops and port pressure of a snippet",
    .usage =
        "Usage: uop measure [OPTION]... SNIPPET\n"
        "       uop measure [OPTION]... -f FILE\n"
        "       uop measure [OPTION]... --instruction FORM\n"
        "Measure one iteration of a loop, or one pass through a snippet that is repeated back to\n"
        "back. Separate instructions with ';' or line ends. Without a snippet, or with '-', read\n"
        "standard input. Of several loops, the likely main one is measured, except with --json.\n",
    .examples = "Examples: uop measure 'add rax, rbx; imul rax, rax'\n"
                "          uop measure -f compiled.s --loop all\n"
                "          uop measure --instruction 'imul r64, r64'\n"
                "          uop measure 'mov [rdi], rax; mov rax, [rdi + k]' --set k=0..16+1\n"
                "          uop measure --hex '48 0f af c0'\n",
    .options = OPTIONS(
        MODE_OPTION(
            "uops|cycles|latency|inverse_throughput",
            "for a snippet, count uops and port pressure too (uops, the default), or only cycles. "
            "For a form, measure only its latency, its inverse_throughput, or its uops and ports"),
        {"--predict", "show a prediction beside the measurement", set_true_field, FIELD("predict")},
        {"--predict-only", NULL, set_predict_only_field, FIELD("predict")}, LISTING_OPTION,
        FORMAT_OPTION("exegesis|csv|jsonl|html",
                      "write YAML for llvm-exegesis --mode=analysis; the default mode is then "
                      "latency. The others are for a sweep with --set"),
        OUTPUT_OPTION("write that YAML, or a sweep, to this file")),
    .groups = {&code_group, &request_group, &model_group, &multi_host_group},
    .max_operands = ANY_NUMBER,
    .takes_all_loops = true,
    .takes_sweep = true,
    .run = run_measure,
};
