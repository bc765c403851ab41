#include "cmd/sweep.h"

#include <unistd.h>

#include "net/fanout.h"
#include "options/parameter_option.h"
#include "results/output.h"
#include "sweep/jobs.h"
#include "sweep/points.h"
#include "sweep/report.h"
#include "util/figures.h"
#include "util/print.h"

enum {
    USUAL_BUDGET_MS = 1000
};

static enum exit_status run_on_hosts(const struct client *client, const json_t *order, json_t *jobs)
{
    double budget_ms = number_in(request_options.fields, "budget_ms");
    AUTO_FANOUT struct fanout fanout = {client,
                                        .budget_ms = (budget_ms ? budget_ms : USUAL_BUDGET_MS) *
                                                     (double)sweep_size(request_options.sweep)};
    enum exit_status status = fanout_open(&fanout);
    if (status != EXIT_DONE)
        return status;
    fanout_send(&fanout, sweep_run, order);
    for (const struct peer *peer = fanout.peers; peer < fanout.peers + fanout.count; peer++) {
        for (size_t i = 0; i < json_array_size(peer->reply); i++)
            json_object_set_new(json_array_get(peer->reply, i), "input",
                                json_pack("{so}", "host", json_printable(peer->name)));
        json_array_extend(jobs, peer->reply);
        if (!peer->reply) {
            log_error("%s: %s", peer->name, peer->error);
            status = EXIT_NO_DAEMON;
        }
    }
    return status;
}

static enum exit_status run_on_host(struct client *client, const json_t *order, json_t *jobs)
{
    AUTO_JSON json_t *own = sweep_run(client, order);
    return json_array_extend(jobs, own) == 0 ? EXIT_DONE : EXIT_NO_DAEMON;
}

/* The error that every job has, as after a mistake in the code; or NULL. */
static const json_t *common_error(const json_t *jobs)
{
    const json_t *first = json_object_get(json_array_get(jobs, 0), "error");
    for (size_t i = 0; i < json_array_size(jobs); i++)
        if (!has_text(json_object_get(json_array_get(jobs, i), "error"), "detail",
                      json_text(first, "detail", "")))
            return NULL;
    return first;
}

static enum exit_status judge_each(const json_t *jobs, struct gate gate)
{
    enum exit_status worst = EXIT_DONE;
    for (size_t i = 0; gate.judge && i < json_array_size(jobs); i++) {
        const json_t *job = json_array_get(jobs, i), *result = json_object_get(job, "result");
        const char *name = json_object_iter_key(json_object_iter(request_options.sweep));
        AUTO_FREE char *place = xasprintf("%s=%lld", name, (long long)job_parameter(job, name));
        fanout_prefix_messages(&(struct peer){.name = place});
        worst = worse_status(worst, result ? gate.judge(result, gate.percent) : EXIT_DONE);
    }
    fanout_prefix_messages(NULL);
    return worst;
}

enum exit_status run_sweep(struct client *client, json_t *request, const struct input *inputs,
                           struct gate gate)
{
    enum view_format format;
    const char *path = output_path(&output_options);
    if (request_options.all_loops || output_options.full_listing)
        return usage_error("--loop all and --listing go with one value of --set, not with several");
    if (report_choose_format(&output_options, &format) != EXIT_DONE ||
        output_would_replace(path, inputs[0].name) ||
        (json_object_get(request, "b") && output_would_replace(path, inputs[1].name)))
        return EXIT_USAGE;
    if (isatty(STDERR_FILENO))
        log_info("measuring %zu points", sweep_size(request_options.sweep));
    AUTO_JSON json_t *order =
        json_pack("{sO sO}", "defaults", request, "sweep", request_options.sweep);
    AUTO_JSON json_t *jobs = json_array();
    enum exit_status status = hosts_are_several(&connection_options)
                                  ? run_on_hosts(client, order, jobs)
                                  : run_on_host(client, order, jobs);
    const json_t *error = output_options.json ? NULL : common_error(jobs);
    if (error)
        print_failure(error, &inputs[has_text(error, "side", "b")]);
    if (error || !json_array_size(jobs))
        return worse_status(status, EXIT_JOB_FAILED);
    status = worse_status(status, report_write(jobs, format, path));
    fflush(stdout);
    return worse_status(status, judge_each(jobs, gate));
}

static enum exit_status show(const json_t *jobs)
{
    enum view_format format;
    enum exit_status status = report_choose_format(&output_options, &format);
    return status == EXIT_DONE ? report_write(jobs, format, output_path(&output_options)) : status;
}

enum exit_status show_saved_sweep(const char *path)
{
    AUTO_JSON json_t *jobs =
        output_would_replace(output_path(&output_options), path) ? NULL : sweep_read(path);
    return jobs ? show(jobs) : EXIT_USAGE;
}

bool show_stored_sweep(struct client *client, const json_t *batch, enum exit_status *status)
{
    const char *id = json_text(batch, "id", "");
    double total = number_in(batch, "total");
    if (total < 2 || total > MAX_SWEEP_POINTS || number_in(batch, "finished") < total)
        return false;
    AUTO_JSON json_t *first = sweep_fetch(client, id, 2);
    AUTO_JSON json_t *jobs =
        sweep_is_made_of(first) ? sweep_fetch(client, id, MAX_SWEEP_POINTS) : NULL;
    if (!sweep_is_made_of(jobs))
        return false;
    *status = show(jobs);
    return true;
}
