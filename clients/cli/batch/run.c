/* An attempt is one batch. It holds the items from position `first` on that can be sent and have no
 * held line. The resume file gets its key before it is submitted, and its id before any line is
 * written, so that wherever this process dies, the next finds the same batch. */
#include "batch/run.h"

#include <signal.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "batch/progress.h"
#include "batch/resumable_output.h"
#include "net/private_daemon.h"
#include "results/row_json.h"
#include "util/interruption.h"
#include "util/print.h"
#include "util/tempfile.h"

enum {
    /* Results a request: it bounds our memory, and how long the bar stands still. */
    PAGE_ITEMS = 1000
};

struct batch_run {
    struct client *client;
    struct request_spool *spool;
    const struct batch_output *options;
    struct resumable output;
    json_t *batch;            /* the daemon's latest word on it */
    size_t fetched;           /* of the batch's items */
    struct spooled_item item; /* the next to be written */
};

static size_t first_of_attempt(const struct batch_run *run)
{
    return (size_t)number_in(run->output.resume.head, "first");
}

/* Reads the items before a position, and counts those that the attempt sends. */
static size_t pass_items(struct batch_run *run, size_t end, FILE *body)
{
    size_t sent = 0, first = first_of_attempt(run);
    struct spooled_item item;
    int ending;
    request_spool_rewind(run->spool);
    resume_file_rewind(&run->output.resume);
    for (size_t i = 0; i < end && request_spool_next(run->spool, &item); i++) {
        if (i < first || !item.request ||
            resume_file_find(&run->output.resume, item.index, &ending))
            continue;
        sent++;
        if (body)
            fprintf(body, "%s\n", item.request);
    }
    return sent;
}

static bool save_resume_file(struct batch_run *run)
{
    struct resume_file *resume = &run->output.resume;
    if (run->client->options->local && resume->path) {
        json_object_set_new(resume->head, "local", json_string(private_daemon_folder()));
        private_daemon_keep_folder(true);
    }
    return resume_file_save(resume);
}

static void plan_attempt(struct batch_run *run)
{
    struct resumable *output = &run->output;
    AUTO_FREE char *key = client_new_key();
    resumable_set_aside(output);
    json_decref(output->resume.head);
    output->resume.head = json_pack("{so sb ss si ss}", "run", shard_to_json(output->shard), "csv",
                                    output->writer.is_csv, "key", key, "first",
                                    (int)output->end.lines, "cpu", output->cpu ? output->cpu : "");
}

/* With `cancel`, asks for that first. Waits a moment for the batch to end. */
static bool refresh(struct batch_run *run, bool cancel)
{
    AUTO_FREE char *path = xasprintf("/v1/batches/%s%s?wait=0.2", json_text(run->batch, "id", ""),
                                     cancel ? "/cancel" : "");
    json_t *batch =
        client_call(run->client, &(struct call){.method = cancel ? "POST" : "GET", .path = path});
    if (batch) {
        json_decref(run->batch);
        run->batch = batch;
    }
    return batch;
}

static enum exit_status submit(struct batch_run *run)
{
    struct resumable *output = &run->output;
    if (!client_send_uploads(run->client))
        return EXIT_NO_DAEMON;
    if (!save_resume_file(run))
        return EXIT_USAGE;
    AUTO_FILE FILE *body = tempfile_open();
    AUTO_FREE char *defaults = json_dumps(run->spool->defaults, JSON_COMPACT | JSON_SORT_KEYS);
    fprintf(body, "{\"defaults\":%s}\n", defaults);
    pass_items(run, SIZE_MAX, body);
    json_decref(run->batch);
    run->batch =
        client_call(run->client, &(struct call){.method = "POST",
                                                .path = "/v1/batches",
                                                .lines = body,
                                                .key = json_text(output->resume.head, "key", "")});
    if (!run->batch) {
        if (run->client->status >= 400 && !output->is_resumed)
            resume_file_remove(&output->resume);
        return EXIT_NO_DAEMON;
    }
    /* Only now, so that a refused batch leaves an earlier output as it was. */
    json_object_set(output->resume.head, "batch", json_object_get(run->batch, "id"));
    return resumable_cut(output) && save_resume_file(run) ? EXIT_DONE : EXIT_JOB_FAILED;
}

static void write_job(struct batch_run *run, json_t *job)
{
    json_object_set_new(job, "index", json_integer((json_int_t)run->item.index));
    json_object_set_new(job, "input", json_loads(run->item.input, 0, NULL));
    json_object_set_new(job, "run", shard_to_json(&run->spool->shard));
    if (run->options->visit)
        run->options->visit(job, run->options->context);
    resumable_add_job(&run->output, job);
}

/* Writes what stands before the batch's next item: held lines, and items that were not sent. */
static void advance(struct batch_run *run)
{
    while (request_spool_next(run->spool, &run->item)) {
        int ending;
        const char *line = resume_file_find(&run->output.resume, run->item.index, &ending);
        if (line) {
            resumable_add_line(&run->output, line, (enum ending)ending);
        } else if (run->item.failure) {
            AUTO_JSON json_t *job = json_loads(run->item.failure, 0, NULL);
            write_job(run, job);
        } else {
            return;
        }
    }
}

static bool is_all_written(const struct batch_run *run)
{
    return run->output.end.lines == shard_size(&run->spool->shard);
}

static size_t count_unfetched(const struct batch_run *run)
{
    size_t ready = (size_t)number_in(run->batch, "ready");
    return ready - MIN(ready, run->fetched);
}

static bool fetch_page(struct batch_run *run)
{
    size_t count = MIN(count_unfetched(run), PAGE_ITEMS);
    AUTO_FREE char *path = xasprintf("/v1/batches/%s/results?from=%zu&limit=%zu&wait=60",
                                     json_text(run->batch, "id", ""), run->fetched, count);
    AUTO_FREE char *page = client_get_text(run->client, path);
    char *lines = page;
    for (size_t i = 0; page && i < count; i++, run->fetched++) {
        AUTO_JSON json_t *job = lines ? json_loads(strsep(&lines, "\n"), 0, NULL) : NULL;
        if (number_in(job, "index") != (double)run->fetched || !job || is_all_written(run)) {
            log_error("the daemon's results do not match the batch");
            return false;
        }
        write_job(run, job);
        advance(run);
    }
    return page;
}

/* A terminal that hung up says nothing of what its user wants, so the batch runs on. */
static bool should_detach(const struct batch_run *run)
{
    return interruption_signal() == SIGHUP && run->output.is_resumable &&
           !run->client->options->local;
}

/* Writes results as they become ready, until all are written. */
static enum exit_status follow(struct batch_run *run)
{
    struct progress progress = progress_start(run->batch, shard_size(&run->spool->shard));
    run->fetched = pass_items(run, run->output.end.lines, NULL);
    advance(run);
    for (bool cancelled = false; resumable_flush(&run->output) && !should_detach(run);) {
        if (is_all_written(run))
            return EXIT_DONE;
        progress_draw(&progress, run->batch);
        bool cancel = interruption_signal() && !cancelled && !should_detach(run);
        cancelled |= cancel;
        bool heard = (!cancel && count_unfetched(run)) || refresh(run, cancel);
        progress_erase(&progress);
        if (!heard || (count_unfetched(run) && !fetch_page(run)))
            return EXIT_NO_DAEMON;
    }
    return EXIT_JOB_FAILED;
}

static enum exit_status run_attempt(struct batch_run *run)
{
    enum exit_status status = submit(run);
    if (status == EXIT_DONE)
        status = follow(run);
    if (status == EXIT_JOB_FAILED && !run->output.is_resumable)
        refresh(run, true); /* nobody will come for the rest */
    return status;
}

/* Takes what the resume file's attempt has to give, if the daemon still knows it. */
static enum exit_status rejoin(struct batch_run *run)
{
    struct resumable *output = &run->output;
    const char *id = json_text(output->resume.head, "batch", NULL);
    if (!output->resume.head || output->end.lines < first_of_attempt(run))
        return EXIT_DONE;
    if (!id) {
        resumable_go_back(output, first_of_attempt(run));
        return run_attempt(run);
    }
    AUTO_FREE char *path = client_path("/v1/batches/", id, "");
    run->batch = client_call(run->client,
                             &(struct call){.method = "GET", .path = path, .may_be_absent = true});
    if (!run->batch)
        return run->client->status == 404 ? EXIT_DONE : EXIT_NO_DAEMON;
    return resumable_cut(output) && save_resume_file(run) ? follow(run) : EXIT_JOB_FAILED;
}

enum exit_status batch_check_cpu(struct client *client, const char *cpu, const char *path,
                                 const char *verb)
{
    AUTO_JSON json_t *description = client_get(client, "/v1/host");
    const char *own = NULL;
    size_t i;
    json_t *core;
    json_array_foreach (json_object_get(description, "core_details"), i, core) {
        struct host host = host_from_json(core);
        if ((own = host_cpu_name(&host)) == cpu)
            return EXIT_DONE;
    }
    if (!description)
        return EXIT_NO_DAEMON;
    return usage_error("%s was measured on %s, and this is %s; %s it there, or add --mix-cpus",
                       path, cpu ? cpu : "a CPU that it does not name", own ? own : "another",
                       verb);
}

static enum exit_status fill(struct batch_run *run)
{
    struct resumable *output = &run->output;
    private_daemon_prefer_folder(json_text(output->resume.head, "local", NULL));
    if (resumable_is_complete(output))
        return resumable_cut(output) ? EXIT_DONE : EXIT_JOB_FAILED;
    if (!client_connect(run->client))
        return EXIT_NO_DAEMON;
    interruption_defer();
    enum exit_status status = EXIT_DONE;
    /* A requeued job may land on another kind of machine. */
    if (output->cpu && !run->options->mix_cpus)
        status = batch_check_cpu(run->client, output->cpu, output->path, "resume");
    if (status == EXIT_DONE)
        status = rejoin(run);
    if (status != EXIT_DONE || resumable_is_complete(output) ||
        (interruption_signal() && run->batch))
        return status;
    plan_attempt(run);
    return run_attempt(run);
}

static enum exit_status conclude(struct batch_run *run, enum exit_status status, int64_t start_ns)
{
    struct resumable *output = &run->output;
    if (status == EXIT_DONE && !resumable_sync(output))
        status = EXIT_JOB_FAILED;
    /* The output now holds all that the resume file and a private daemon knew. */
    bool is_drained = status == EXIT_DONE && is_all_written(run);
    const char *noted = json_text(output->resume.head, "local", "");
    private_daemon_keep_folder(!is_drained && private_daemon_folder() &&
                               strcmp(noted, private_daemon_folder()) == 0);
    if (is_drained && resumable_is_complete(output))
        resume_file_remove(&output->resume);
    if (is_drained)
        progress_summarise(output->end.endings, start_ns);
    if (output->resume.path && output->resume.head && status != EXIT_USAGE)
        log_info("%s is unfinished; run the same command again to resume it", output->path);
    bool whole = resumable_is_complete(output) && !output->end.endings[ENDING_FAILED];
    return status == EXIT_DONE && !whole ? EXIT_JOB_FAILED : status;
}

enum exit_status batch_run(struct client *client, struct request_spool *spool,
                           const struct batch_output *options)
{
    struct batch_run run = {.client = client, .spool = spool, .options = options};
    struct resumable *output = &run.output;
    *output =
        (struct resumable){options->path, {.is_csv = options->is_csv}, .shard = &spool->shard};
    request_spool_seal(spool);
    int64_t start_ns = clock_now_ns();
    enum exit_status status = resumable_open(output, options->must_resume);
    if (status == EXIT_DONE && output->is_resumed)
        log_info("resuming %s, which has %zu of %zu items", output->path,
                 output->end.lines - output->end.endings[ENDING_CANCELLED],
                 shard_size(output->shard));
    if (status == EXIT_DONE)
        status = conclude(&run, fill(&run), start_ns);
    resumable_close(output);
    json_decref(run.batch);
    return status;
}

enum exit_status batch_visit(struct client *client, struct request_spool *spool,
                             void (*visit)(const json_t *job, void *context), void *context)
{
    return batch_run(client, spool,
                     &(struct batch_output){"/dev/null", .visit = visit, .context = context});
}
