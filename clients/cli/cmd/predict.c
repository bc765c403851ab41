/* uop predict */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cmd/measure.h"
#include "net/job.h"
#include "render/prediction.h"
#include "util/print.h"

static const char *views;

static json_t *send_one(struct client *client, const json_t *request)
{
    return client_run(client, "/v1/predictions", request);
}

/* The choice is the user's, and the same for every CPU. */
static bool needs_choice(const json_t *job)
{
    return text_starts_with(json_text(json_object_get(job, "error"), "code", ""), "choose_");
}

/* Gives a job, or a list with one for each of several CPUs. */
static json_t *send_for_each_cpu(struct client *client, const json_t *request)
{
    AUTO_FREE char *cpus = xstrdup(json_text(request, "cpu", ""));
    if (!strchr(cpus, ',') || !cpus[strspn(cpus, ", ")])
        return send_one(client, request);
    AUTO_JSON json_t *jobs = json_array(), *own = json_deep_copy(request);
    for (char *rest, *cpu = strtok_r(cpus, ", ", &rest); cpu; cpu = strtok_r(NULL, ", ", &rest)) {
        json_object_set_new(own, "cpu", json_string(cpu));
        json_t *job = send_one(client, own);
        if (!job || needs_choice(job))
            return job;
        json_array_append_new(jobs, job);
    }
    return TAKE(jobs);
}

/* An error in the code is the same for many CPUs, and is told once. */
static void print_new_failure(const json_t *jobs, size_t place, const struct input *input)
{
    const json_t *error = json_object_get(json_array_get(jobs, place), "error");
    for (size_t i = 0; i < place; i++)
        if (json_equal(error, json_object_get(json_array_get(jobs, i), "error")))
            return;
    print_failure(error, input);
}

/* A CPU that failed does not hide the others. */
static enum exit_status show_several(const json_t *jobs, const struct input *input)
{
    AUTO_JSON json_t *results = json_array();
    size_t i;
    json_t *job;
    json_array_foreach (jobs, i, job) {
        json_array_append(results, json_object_get(job, "result"));
        if (output_options.json)
            print_json_line(job);
        else if (json_object_get(job, "error"))
            print_new_failure(jobs, i, input);
    }
    if (!output_options.json && views) {
        json_array_foreach (results, i, job) {
            if (i)
                print_blank();
            print_prediction(job, views, output_options.full_listing);
        }
    } else if (!output_options.json && json_array_size(results)) {
        print_side_by_side(results, output_options.full_listing);
    }
    return json_array_size(results) == json_array_size(jobs) ? EXIT_DONE : EXIT_JOB_FAILED;
}

static enum exit_status show(const json_t *job, const struct input *input, bool one_of_several)
{
    const json_t *result = json_object_get(job, "result");
    if (json_is_array(job))
        return show_several(job, input);
    if (!result || output_options.json)
        return show_measurement(job, input, one_of_several);
    print_prediction(result, views, output_options.full_listing);
    return EXIT_DONE;
}

static enum exit_status run_predict(struct client *client, char **operands)
{
    if (!prediction_check_views(views))
        return EXIT_USAGE;
    if (views && hosts_are_several(&connection_options))
        return usage_error("--views goes with one host");
    return run_on_code(client, operands,
                       &(struct job_kind){send_for_each_cpu, show, .one_job_per_form = true});
}

const struct command predict_command = {
    .name = "predict",
    .summary = "show what a model of a CPU predicts for a snippet, and why",
    .usage = "Usage: uop predict [OPTION]... SNIPPET\n"
             "       uop predict [OPTION]... -f FILE\n"
             "       uop predict [OPTION]... --instruction FORM\n"
             "Simulate a snippet, and show what limits it. The code does not run, so the CPU can "
             "be any\n"
             "that has a model or a mapping. To see CPUs side by side, give --cpu several names,\n"
             "separated by commas.\n",
    .examples = "Examples: uop predict -f compiled.s --loop .L3 --cpu skylake,znver3\n"
                "          uop predict 'mov rax, [rsi]' --pipeline load_queue=2\n",
    .options =
        OPTIONS(MODE_OPTION("latency|inverse_throughput",
                            "choose what to predict for a form (default: latency, if it has one)"),
                {"--views LIST",
                 "show only these of summary, sensitivity, instructions, pressure, bottleneck, "
                 "timeline, frontend, stalls, queues, rates and registers",
                 set_text, .target = &views},
                LISTING_OPTION),
    .groups = {&code_group, &request_group, &model_group, &multi_host_group},
    .max_operands = ANY_NUMBER,
    .takes_all_loops = true,
    .run = run_predict,
};
