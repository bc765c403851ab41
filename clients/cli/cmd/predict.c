/* uop predict */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cmd/commands.h"
#include "cmd/measure.h"
#include "render/prediction.h"
#include "util/print.h"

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
static json_t *ask_each_cpu(struct client *client, const json_t *request)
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

/* A fault in the code is the same for many CPUs, and is told once. */
static void print_new_failure(const json_t *jobs, size_t place, const struct input *input)
{
    const json_t *error = json_object_get(json_array_get(jobs, place), "error");
    for (size_t i = 0; i < place; i++)
        if (json_equal(error, json_object_get(json_array_get(jobs, i), "error")))
            return;
    print_failure(error, input);
}

/* A CPU that failed does not hide the others. */
static enum exit_status show_several(const struct arguments *arguments, const json_t *jobs,
                                     const struct input *input)
{
    AUTO_JSON json_t *results = json_array();
    size_t i;
    json_t *job;
    json_array_foreach (jobs, i, job) {
        json_array_append(results, json_object_get(job, "result"));
        if (arguments->json)
            print_json_line(job);
        else if (json_object_get(job, "error"))
            print_new_failure(jobs, i, input);
    }
    if (!arguments->json && arguments->views) {
        json_array_foreach (results, i, job) {
            if (i)
                print_blank();
            print_prediction(job, arguments->views, arguments->listing);
        }
    } else if (!arguments->json && json_array_size(results)) {
        print_side_by_side(results, arguments->listing);
    }
    return json_array_size(results) == json_array_size(jobs) ? EXIT_DONE : EXIT_JOB_FAILED;
}

static enum exit_status show(const struct arguments *arguments, const json_t *job,
                             const struct input *input, bool one_of_several)
{
    const json_t *result = json_object_get(job, "result");
    if (json_is_array(job))
        return show_several(arguments, job, input);
    if (!result || arguments->json)
        return measure_show(arguments, job, input, one_of_several);
    print_prediction(result, arguments->views, arguments->listing);
    return EXIT_DONE;
}

enum exit_status command_predict(struct client *client, char **operands)
{
    if (!prediction_check_views(client->arguments->views))
        return EXIT_USAGE;
    return measure_with(client, operands,
                        &(struct inquiry){ask_each_cpu, show, .forms_once = true});
}
