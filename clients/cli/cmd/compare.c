/* uop compare */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cmd/multi_host.h"
#include "cmd/shared_options.h"
#include "cmd/sweep.h"
#include "net/job.h"
#include "render/choices.h"
#include "render/comparison_text.h"
#include "render/input.h"
#include "util/figures.h"
#include "util/print.h"

static const char *const SIDES[] = {"a", "b"};

static const char *files[2], *fail_if_slower;

static bool add_file(const struct given_option *option)
{
    if (files[1])
        return refuse("too many files; give two");
    files[files[0] ? 1 : 0] = option->value;
    return true;
}

static enum exit_status read_inputs(char **operands, struct input inputs[2])
{
    if (!operands[0] && !files[0] && json_object_get(request_options.second_fields, "call")) {
        inputs[0].name = inputs[1].name = "--call"; /* both are functions of the host's */
        return EXIT_DONE;
    }
    size_t count = 0;
    while (operands[count])
        count++;
    /* One file serves both sides where an option tells them apart. */
    if (json_object_size(request_options.second_fields) && !files[1] && count == !files[0]) {
        files[1] = files[0] = files[0] ? files[0] : operands[0];
        count = 0;
    }
    if (files[0] ? !files[1] || count : count != 2)
        return usage_error(
            "give two snippets in quotes, or two files, as in: uop compare old.s new.s");
    enum exit_status status = EXIT_DONE;
    for (int i = 0; i < 2 && status == EXIT_DONE; i++)
        status = files[i] ? input_read_file(&inputs[i], files[i])
                          : input_read_word(&inputs[i], operands[i], i ? "B" : "A");
    return status;
}

/* A percentage, with or without its sign. */
static bool read_percent(const char *text, double *percent)
{
    char *end;
    *percent = strtod(text, &end);
    return end > text && (!*end || strcmp(end, "%") == 0) && *percent >= 0 && *percent < 1e9;
}

/* Noise alone never fails a build, and never passes one in silence. */
static enum exit_status apply_gate(const json_t *result, double percent)
{
    const json_t *ratio = json_object_get(result, "ratio");
    double limit = 1 + percent / 100;
    if (json_is_null(json_object_get(result, "verdict"))) {
        log_error("--fail-if-slower fails, since it cannot tell that A and B do equal work; give "
                  "--elements for A, and again for B");
        return EXIT_GATE_FAILED;
    }
    if (number_in(ratio, "value") > limit && number_in(ratio, "low") > 1) {
        log_error("B is slower than A by more than %g%%%s", percent, work_words(result));
        return EXIT_GATE_FAILED;
    }
    if (number_in(ratio, "high") > limit && has_text(result, "quality", "noisy"))
        log_warning("the result is too noisy to rule out that B is slower by more than %g%%",
                    percent);
    return EXIT_DONE;
}

static const json_t *loop_of(const json_t *job, const char *side)
{
    return json_object_get(json_object_get(json_object_get(job, "result"), side), "region");
}

/* A side with several loops and no --loop takes its main one, and `loops` gets them all, under the
 * side's name. */
static json_t *compare_main_loops(struct client *client, json_t *request, json_t *loops)
{
    for (;;) {
        AUTO_JSON json_t *job = client_compare(client, request);
        if (!choose_main_loop(request, job))
            return TAKE(job);
        json_object_set(loops, json_text(json_object_get(job, "error"), "side", ""),
                        loops_offered(job));
    }
}

/* One --elements is for both sides, which is seldom meant of loops that differ in stride. */
static void check_shared_elements(const json_t *result)
{
    double a = number_in(json_object_get(result, "a"), "stride");
    double b = number_in(json_object_get(result, "b"), "stride");
    if (json_object_get(request_options.fields, "elements") &&
        !json_object_get(request_options.second_fields, "elements") && a && b && a != b)
        log_warning("one --elements counts for both sides, but A's stride is %.0f bytes and B's "
                    "%.0f; a second --elements is B's",
                    a, b);
}

static void show(const json_t *job, const json_t *loops, const struct input inputs[2])
{
    const json_t *result = json_object_get(job, "result"), *error = json_object_get(job, "error");
    if (result)
        print_comparison(result);
    else
        print_failure(error, &inputs[has_text(error, "side", "b")]);
    FILE *file = result ? stdout : stderr;
    for (int side = 0; side < 2 && !json_object_get(error, "choices"); side++) {
        const json_t *offered = json_object_get(loops, SIDES[side]);
        if (offered) {
            fputc('\n', file);
            print_other_loops(file, inputs[side].name, offered, loop_of(job, SIDES[side]));
        }
    }
}

static enum exit_status compare(struct client *client, const struct input inputs[2], double percent)
{
    AUTO_JSON json_t *request =
        json_pack("{so so}", "a", input_request(&inputs[0], &request_options, "cycles"), "b",
                  input_request(&inputs[1], &request_options, "cycles"));
    if (!request)
        return EXIT_USAGE;
    json_object_update(json_object_get(request, "b"), request_options.second_fields);
    if (request_options.sweep)
        return run_sweep(client, request, inputs,
                         (struct gate){fail_if_slower ? apply_gate : NULL, percent});
    if (wants_output_file())
        return usage_error("-o and --format go with a range for --set; otherwise, there is --json");
    if (hosts_are_several(&connection_options))
        return multi_host_compare(client, request, inputs, fail_if_slower ? apply_gate : NULL,
                                  percent);
    AUTO_JSON json_t *loops = json_object();
    AUTO_JSON json_t *job = output_options.json ? client_compare(client, request)
                                                : compare_main_loops(client, request, loops);
    if (!job)
        return EXIT_NO_DAEMON;
    if (output_options.json)
        print_json(job);
    else
        show(job, loops, inputs);
    fflush(stdout);
    const json_t *result = json_object_get(job, "result");
    if (!result)
        return EXIT_JOB_FAILED;
    check_shared_elements(result);
    return fail_if_slower ? apply_gate(result, percent) : EXIT_DONE;
}

static enum exit_status run_compare(struct client *client, char **operands)
{
    double percent = 0;
    if (fail_if_slower && !read_percent(fail_if_slower, &percent))
        return usage_error("--fail-if-slower takes a percentage, such as 2.5, not \"%s\"",
                           fail_if_slower);
    struct input inputs[2] = {0};
    enum exit_status status = read_inputs(operands, inputs);
    if (status == EXIT_DONE)
        status = compare(client, inputs, percent);
    buffer_free(&inputs[0].text);
    buffer_free(&inputs[1].text);
    return status;
}

const struct command compare_command = {
    .name = "compare",
    .summary = "find which of two snippets is faster",
    .usage =
        "Usage: uop compare [OPTION]... A B\n"
        "Measure two snippets in turn on one core, and say whether B is faster or slower than A.\n"
        "Each is a snippet in quotes, or a file. The request's options apply to both, but a\n"
        "second --loop, --region, --call, --cc or --elements applies to B. One file is then "
        "enough.\n"
        "\n"
        "The verdict compares equal work. It is per element if you give --elements, and per byte\n"
        "for loops that move through their data alike. It is per pass or iteration for\n"
        "straight-line code, or for two versions of one loop. Other loops get no verdict.\n",
    .examples =
        "Examples: uop compare 'imul rax, rax, 9' 'lea rax, [rax + 8*rax]'\n"
        "          uop compare old.s new.s --fail-if-slower 2\n"
        "          uop compare gcc.s clang.s --loop .L4 --loop .LBB0_7\n"
        "          uop compare dot.c --cc 'gcc -O3' --cc 'clang -O3' --call 'dot(f32[99], 99)'\n"
        "          uop compare scalar.s vector.s --elements 1 --elements 8\n",
    .options = OPTIONS(
        {"-f, --file FILE", "read A from a file; give it again for B", .set = add_file}, HEX_OPTION,
        {"--fail-if-slower PERCENT",
         "exit with status 4 if B is slower by more than this, or if there is no verdict", set_text,
         .target = &fail_if_slower},
        FORMAT_OPTION("csv|jsonl|html", "write a sweep with --set in this format"),
        OUTPUT_OPTION("write a sweep to this file"), MODE_OPTION("cycles|uops", NULL),
        {"--listing", NULL, set_flag, .target = &output_options.full_listing}),
    .groups = {&request_group, &multi_host_group},
    .max_operands = ANY_NUMBER,
    .takes_sweep = true,
    .has_two_sides = true,
    .run = run_compare,
};
