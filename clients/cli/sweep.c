/* An attempt is one batch. It holds the items from position `first` on that can be sent and have no
 * held line. The journal gets its key before it is submitted, and its id before any line is
 * written, so that wherever this process dies, the next finds the same batch. */
#include "sweep.h"

#include <signal.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "interruption.h"
#include "local.h"
#include "output.h"
#include "print.h"
#include "progress.h"
#include "scratch.h"

enum {
    /* Results a request: it bounds our memory, and how long the bar stands still. */
    PAGE_ITEMS = 1000
};

struct sweep {
    struct client *client;
    struct workload *workload;
    const struct sweep_style *style;
    struct output output;
    json_t *batch;    /* the daemon's latest word on it */
    size_t fetched;   /* of the batch's items */
    struct task task; /* the next to be written */
};

static size_t first_of_attempt(const struct sweep *sweep)
{
    return (size_t)number_in(sweep->output.journal.head, "first");
}

/* Reads the tasks before a position, and counts those that the attempt sends. */
static size_t pass_tasks(struct sweep *sweep, size_t end, FILE *body)
{
    size_t sent = 0, first = first_of_attempt(sweep);
    struct task task;
    int ending;
    workload_rewind(sweep->workload);
    journal_rewind(&sweep->output.journal);
    for (size_t i = 0; i < end && workload_next(sweep->workload, &task); i++) {
        if (i < first || !task.request || journal_find(&sweep->output.journal, task.index, &ending))
            continue;
        sent++;
        if (body)
            fprintf(body, "%s\n", task.request);
    }
    return sent;
}

static bool save_journal(struct sweep *sweep)
{
    struct journal *journal = &sweep->output.journal;
    if (sweep->client->arguments->local && journal->path) {
        json_object_set_new(journal->head, "local", json_string(local_folder()));
        local_keep_folder(true);
    }
    return journal_save(journal);
}

static void plan_attempt(struct sweep *sweep)
{
    struct output *output = &sweep->output;
    AUTO_FREE char *key = client_new_key();
    output_set_aside(output);
    json_decref(output->journal.head);
    output->journal.head = json_pack("{so sb ss si ss}", "run", run_view(output->run), "csv",
                                     output->report.format == REPORT_CSV, "key", key, "first",
                                     (int)output->end.lines, "cpu", output->cpu);
}

/* With `cancel`, asks for that first. Waits a moment for the batch to end. */
static bool refresh(struct sweep *sweep, bool cancel)
{
    AUTO_FREE char *path = xasprintf("/v1/batches/%s%s?wait=0.2", json_text(sweep->batch, "id", ""),
                                     cancel ? "/cancel" : "");
    json_t *batch =
        client_call(sweep->client, &(struct call){.method = cancel ? "POST" : "GET", .path = path});
    if (batch) {
        json_decref(sweep->batch);
        sweep->batch = batch;
    }
    return batch;
}

static enum exit_status submit(struct sweep *sweep)
{
    struct output *output = &sweep->output;
    if (!uploads_send(sweep->client))
        return EXIT_NO_DAEMON;
    if (!save_journal(sweep))
        return EXIT_USAGE;
    AUTO_FILE FILE *body = scratch_open();
    AUTO_FREE char *defaults = json_dumps(sweep->workload->defaults, JSON_COMPACT | JSON_SORT_KEYS);
    fprintf(body, "{\"defaults\":%s}\n", defaults);
    pass_tasks(sweep, SIZE_MAX, body);
    json_decref(sweep->batch);
    sweep->batch = client_call(sweep->client,
                               &(struct call){.method = "POST",
                                              .path = "/v1/batches",
                                              .lines = body,
                                              .key = json_text(output->journal.head, "key", "")});
    if (!sweep->batch) {
        if (sweep->client->status >= 400 && !output->is_resumed)
            journal_remove(&output->journal);
        return EXIT_NO_DAEMON;
    }
    /* Only now, so that a refused batch leaves an earlier output as it was. */
    json_object_set(output->journal.head, "batch", json_object_get(sweep->batch, "id"));
    return output_cut(output) && save_journal(sweep) ? EXIT_DONE : EXIT_JOB_FAILED;
}

static void write_job(struct sweep *sweep, json_t *job)
{
    json_object_set_new(job, "index", json_integer((json_int_t)sweep->task.index));
    json_object_set_new(job, "input", json_loads(sweep->task.note, 0, NULL));
    json_object_set_new(job, "run", run_view(&sweep->workload->run));
    if (sweep->style->visit)
        sweep->style->visit(job, sweep->style->context);
    output_add_job(&sweep->output, job);
}

/* Writes what stands before the batch's next item: held lines, and items that were not sent. */
static void advance(struct sweep *sweep)
{
    while (workload_next(sweep->workload, &sweep->task)) {
        int ending;
        const char *line = journal_find(&sweep->output.journal, sweep->task.index, &ending);
        if (line) {
            output_add_line(&sweep->output, line, (enum ending)ending);
        } else if (sweep->task.failure) {
            AUTO_JSON json_t *job = json_loads(sweep->task.failure, 0, NULL);
            write_job(sweep, job);
        } else {
            return;
        }
    }
}

static bool is_all_written(const struct sweep *sweep)
{
    return sweep->output.end.lines == run_size(&sweep->workload->run);
}

static size_t count_unfetched(const struct sweep *sweep)
{
    size_t ready = (size_t)number_in(sweep->batch, "ready");
    return ready - MIN(ready, sweep->fetched);
}

static bool fetch_page(struct sweep *sweep)
{
    size_t count = MIN(count_unfetched(sweep), PAGE_ITEMS);
    AUTO_FREE char *path = xasprintf("/v1/batches/%s/results?from=%zu&limit=%zu&wait=60",
                                     json_text(sweep->batch, "id", ""), sweep->fetched, count);
    AUTO_FREE char *page = client_get_text(sweep->client, path);
    char *lines = page;
    for (size_t i = 0; page && i < count; i++, sweep->fetched++) {
        AUTO_JSON json_t *job = lines ? json_loads(strsep(&lines, "\n"), 0, NULL) : NULL;
        if (number_in(job, "index") != (double)sweep->fetched || !job || is_all_written(sweep)) {
            log_error("the daemon's results do not match the batch");
            return false;
        }
        write_job(sweep, job);
        advance(sweep);
    }
    return page;
}

/* A terminal that hung up says nothing of what its user wants, so the batch runs on. */
static bool should_detach(const struct sweep *sweep)
{
    return interruption_signal() == SIGHUP && sweep->output.is_resumable &&
           !sweep->client->arguments->local;
}

/* Writes results as they become ready, until all are written. */
static enum exit_status follow(struct sweep *sweep)
{
    struct progress progress = progress_start(sweep->batch, run_size(&sweep->workload->run));
    sweep->fetched = pass_tasks(sweep, sweep->output.end.lines, NULL);
    advance(sweep);
    for (bool cancelled = false; output_flush(&sweep->output) && !should_detach(sweep);) {
        if (is_all_written(sweep))
            return EXIT_DONE;
        progress_draw(&progress, sweep->batch);
        bool cancel = interruption_signal() && !cancelled && !should_detach(sweep);
        cancelled |= cancel;
        bool heard = (!cancel && count_unfetched(sweep)) || refresh(sweep, cancel);
        progress_erase(&progress);
        if (!heard || (count_unfetched(sweep) && !fetch_page(sweep)))
            return EXIT_NO_DAEMON;
    }
    return EXIT_JOB_FAILED;
}

static enum exit_status run_attempt(struct sweep *sweep)
{
    enum exit_status status = submit(sweep);
    if (status == EXIT_DONE)
        status = follow(sweep);
    if (status == EXIT_JOB_FAILED && !sweep->output.is_resumable)
        refresh(sweep, true); /* nobody will come for the rest */
    return status;
}

/* Takes what the journal's attempt has to give, if the daemon still knows it. */
static enum exit_status rejoin(struct sweep *sweep)
{
    struct output *output = &sweep->output;
    const char *id = json_text(output->journal.head, "batch", NULL);
    if (!output->journal.head || output->end.lines < first_of_attempt(sweep))
        return EXIT_DONE;
    if (!id) {
        output_go_back(output, first_of_attempt(sweep));
        return run_attempt(sweep);
    }
    AUTO_FREE char *path = client_path("/v1/batches/", id, "");
    sweep->batch = client_call(
        sweep->client, &(struct call){.method = "GET", .path = path, .may_be_absent = true});
    if (!sweep->batch)
        return sweep->client->status == 404 ? EXIT_DONE : EXIT_NO_DAEMON;
    return output_cut(output) && save_journal(sweep) ? follow(sweep) : EXIT_JOB_FAILED;
}

/* A requeued job may land on another kind of machine. */
static enum exit_status check_cpu(struct sweep *sweep)
{
    if (!*sweep->output.cpu || sweep->client->arguments->mix_cpus)
        return EXIT_DONE;
    AUTO_JSON json_t *host = client_get(sweep->client, "/v1/host");
    char name[CPU_NAME_SIZE] = "";
    size_t i;
    json_t *core;
    json_array_foreach (json_object_get(host, "core_details"), i, core) {
        name_cpu(core, name);
        if (strcmp(name, sweep->output.cpu) == 0)
            return EXIT_DONE;
    }
    return host ? usage_error("%s was begun on %s, and this is %s; resume it there, or add "
                              "--mix-cpus",
                              sweep->output.path, sweep->output.cpu, name)
                : EXIT_NO_DAEMON;
}

static enum exit_status fill(struct sweep *sweep)
{
    struct output *output = &sweep->output;
    local_prefer_folder(json_text(output->journal.head, "local", NULL));
    if (output_is_complete(output))
        return output_cut(output) ? EXIT_DONE : EXIT_JOB_FAILED;
    if (!client_connect(sweep->client))
        return EXIT_NO_DAEMON;
    interruption_defer();
    enum exit_status status = output->is_resumed ? check_cpu(sweep) : EXIT_DONE;
    if (status == EXIT_DONE)
        status = rejoin(sweep);
    if (status != EXIT_DONE || output_is_complete(output) ||
        (interruption_signal() && sweep->batch))
        return status;
    plan_attempt(sweep);
    return run_attempt(sweep);
}

static enum exit_status conclude(struct sweep *sweep, enum exit_status status, int64_t start_ns)
{
    struct output *output = &sweep->output;
    if (status == EXIT_DONE && !output_sync(output))
        status = EXIT_JOB_FAILED;
    /* The output now holds all that the journal and a private daemon knew. */
    bool is_drained = status == EXIT_DONE && is_all_written(sweep);
    const char *noted = json_text(output->journal.head, "local", "");
    local_keep_folder(!is_drained && local_folder() && strcmp(noted, local_folder()) == 0);
    if (is_drained && output_is_complete(output))
        journal_remove(&output->journal);
    if (is_drained)
        progress_summarise(output->end.endings, start_ns);
    if (output->journal.path && output->journal.head && status != EXIT_USAGE)
        log_info("%s is unfinished; run the same command again to resume it", output->path);
    bool whole = output_is_complete(output) && !output->end.endings[ENDING_FAILED];
    return status == EXIT_DONE && !whole ? EXIT_JOB_FAILED : status;
}

enum exit_status sweep_run(struct client *client, struct workload *workload,
                           const struct sweep_style *style)
{
    const char *path = report_path(client->arguments);
    struct sweep sweep = {.client = client, .workload = workload, .style = style};
    struct output *output = &sweep.output;
    *output = (struct output){.path = !path && style->is_silent ? "/dev/null" : path,
                              .report.columns = style->columns,
                              .run = &workload->run};
    workload_seal(workload);
    int64_t start_ns = clock_now_ns();
    enum exit_status status = report_choose_format(client->arguments, &output->report.format);
    if (status == EXIT_DONE)
        status = output_open(output, client->arguments->resume);
    if (status == EXIT_DONE && output->is_resumed)
        log_info("resuming %s, which has %zu of %zu items", path,
                 output->end.lines - output->end.endings[ENDING_CANCELLED], run_size(output->run));
    if (status == EXIT_DONE)
        status = conclude(&sweep, fill(&sweep), start_ns);
    output_close(output);
    json_decref(sweep.batch);
    return status;
}
