/* uop show, rerun, cancel and remove */
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "batch/stored_batch.h"
#include "cmd/shared_options.h"
#include "cmd/sweep.h"
#include "model/model_text.h"
#include "net/job.h"
#include "render/comparison_text.h"
#include "render/input.h"
#include "render/probe_text.h"
#include "render/result.h"
#include "render/verification_text.h"
#include "util/datetime.h"
#include "util/print.h"
#include "util/words.h"

enum {
    JOB_ID_DIGITS = 32,
};

static bool is_id(const char *word)
{
    size_t digits = strspn(word, "0123456789abcdef");
    return !word[digits] && (digits == BATCH_ID_DIGITS || digits == JOB_ID_DIGITS);
}

/* Tidies each id in place. */
static enum exit_status check_ids(char **ids)
{
    if (!ids[0])
        return usage_error("give the id of a job or a batch, as 'uop jobs' shows it");
    for (; *ids; ids++) {
        const char *id = *ids = to_lower(text_trim(*ids));
        if (!is_id(id))
            return usage_error("\"%s\" is not an id; 'uop jobs' shows them, of %d or %d hex digits",
                               id, BATCH_ID_DIGITS, JOB_ID_DIGITS);
    }
    return EXIT_DONE;
}

static bool is_batch(const char *id)
{
    return strlen(id) == BATCH_ID_DIGITS;
}

static char *path_of(const char *id, const char *action)
{
    return client_path(is_batch(id) ? "/v1/batches/" : "/v1/jobs/", id, action);
}

static void print_heading(const json_t *entry)
{
    AUTO_FREE char *created = datetime_show(json_text(entry, "created", ""));
    const char *label =
        json_text(entry, "label", json_text(json_object_get(entry, "request"), "label", ""));
    print_line("%s %s of %s, %s: %s", json_text(entry, "kind", "job"), json_text(entry, "id", ""),
               json_text(entry, "user", "?"), created, json_text(entry, "state", ""));
    if (*label)
        print_line("label: %s", label);
}

static void print_stored_failure(const json_t *job)
{
    const json_t *error = json_object_get(job, "error"), *request = json_object_get(job, "request");
    const char *side = json_text(error, "side", NULL);
    struct input input = {.name = !side ? "snippet" : strcmp(side, "b") == 0 ? "B" : "A"};
    const json_t *own = side ? json_object_get(request, side) : request;
    buffer_printf(&input.text, "%s", json_text(own, "asm", json_text(own, "source", "")));
    fflush(stdout);
    print_failure(error, &input);
    buffer_free(&input.text);
}

static void print_stored_result(const char *kind, const json_t *result)
{
    print_blank();
    if (strcmp(kind, "comparison") == 0) {
        print_comparison(result);
    } else if (strcmp(kind, "probe") == 0) {
        print_probe(result);
    } else if (strcmp(kind, "learning") == 0) {
        print_learnt_file(stdout, result);
    } else if (strcmp(kind, "verification") == 0) {
        print_verification(result);
        print_origin(result);
    } else {
        print_result(result, output_options.full_listing);
    }
}

static enum exit_status show_job(const json_t *job)
{
    const json_t *result = json_object_get(job, "result");
    if (!job)
        return EXIT_NO_DAEMON;
    bool has_failed = json_object_get(job, "error");
    if (output_options.json) {
        print_json(job);
    } else {
        print_heading(job);
        if (result)
            print_stored_result(json_text(job, "kind", ""), result);
        else if (has_failed)
            print_stored_failure(job);
    }
    return has_failed || strcmp(json_text(job, "state", ""), "cancelled") == 0 ? EXIT_JOB_FAILED
                                                                               : EXIT_DONE;
}

static void print_batch(const json_t *batch)
{
    print_heading(batch);
    print_line("%.0f of %.0f items finished: %.0f noisy, %.0f failed, %.0f cancelled",
               number_in(batch, "finished"), number_in(batch, "total"), number_in(batch, "noisy"),
               number_in(batch, "failed"), number_in(batch, "cancelled"));
    print_line("Add -o FILE, or --format csv or jsonl, for its results.");
}

static enum exit_status run_show(struct client *client, char **operands)
{
    bool wants_results = wants_output_file();
    if (operands[0] && !is_id(operands[0]) && access(operands[0], F_OK) == 0)
        return show_saved_sweep(operands[0]);
    if (check_ids(operands) != EXIT_DONE)
        return EXIT_USAGE;
    if (wants_results && !is_batch(operands[0]))
        return usage_error("-o and --format go with a batch's id; for a job, there is --json");
    AUTO_FREE char *path = path_of(operands[0], "");
    AUTO_JSON json_t *entry = client_get(client, path);
    if (!entry || !is_batch(operands[0]))
        return show_job(entry);
    enum exit_status status;
    if ((wants_results || !output_options.json) && show_stored_sweep(client, entry, &status))
        return status;
    if (wants_results)
        return stored_batch_write(client, entry, &output_options);
    (output_options.json ? print_json : print_batch)(entry);
    return EXIT_DONE;
}

static enum exit_status run_rerun(struct client *client, char **operands)
{
    if (check_ids(operands) != EXIT_DONE)
        return EXIT_USAGE;
    if (is_batch(operands[0]))
        return usage_error("that is a batch; give one of its items, or run 'uop batch' again");
    AUTO_FREE char *path = path_of(operands[0], "/rerun");
    AUTO_JSON json_t *job = client_run(client, path, NULL);
    return show_job(job);
}

/* One that is refused does not stop the others. */
static enum exit_status act_on_each(struct client *client, char **ids, const char *method,
                                    const char *action)
{
    enum exit_status status = check_ids(ids);
    for (; *ids && status != EXIT_USAGE; ids++) {
        AUTO_FREE char *path = path_of(*ids, action);
        AUTO_JSON json_t *answer =
            client_call(client, &(struct call){.method = method, .path = path});
        if (!answer && !client->status)
            return EXIT_NO_DAEMON;
        if (!answer)
            status = EXIT_NO_DAEMON;
        else if (output_options.json)
            print_json_line(answer);
        else
            print_line("%s %s", *ids, *action ? json_text(answer, "state", "") : "removed");
    }
    return status;
}

static enum exit_status run_cancel(struct client *client, char **operands)
{
    return act_on_each(client, operands, "POST", "/cancel?wait=5");
}

static enum exit_status run_remove(struct client *client, char **operands)
{
    return act_on_each(client, operands, "DELETE", "");
}

const struct command show_command = {
    .name = "show",
    .summary = "show a stored job, or a batch's progress and results",
    .usage =
        "Usage: uop show [OPTION]... ID\n"
        "       uop show [OPTION]... FILE\n"
        "Show a stored job, or a batch's progress or results. 'uop jobs' lists the ids.\n"
        "A sweep is shown as a table and a plot, and may come from its JSON Lines or its page.\n",
    .examples = "Example: uop show 5f1c09e2b7a4d3688c20f7aa -o results.csv\n",
    .options =
        OPTIONS(LISTING_OPTION, OUTPUT_OPTION("write a batch's results to this file"),
                FORMAT_OPTION("jsonl|csv|html",
                              "write a batch's results in this format; html is for a sweep")),
    .max_operands = 1,
    .daemon = SHARED_DAEMON,
    .run = run_show,
};

const struct command rerun_command = {
    .name = "rerun",
    .summary = "measure a stored job again",
    .usage = "Usage: uop rerun [OPTION]... ID\n"
             "Measure a stored job again. 'uop jobs' lists the ids.\n",
    .examples = "Example: uop rerun 1946d354351fd0289977585d606f4afb\n",
    .options = OPTIONS(LISTING_OPTION),
    .max_operands = 1,
    .daemon = SHARED_DAEMON,
    .run = run_rerun,
};

const struct command cancel_command = {
    .name = "cancel",
    .summary = "stop jobs or batches",
    .usage =
        "Usage: uop cancel ID...\n"
        "Stop jobs or batches. A batch keeps the results that it has. 'uop jobs' lists the ids.\n",
    .examples = "Example: uop cancel 5f1c09e2b7a4d3688c20f7aa\n",
    .max_operands = ANY_NUMBER,
    .daemon = SHARED_DAEMON,
    .run = run_cancel,
};

const struct command remove_command = {
    .name = "remove",
    .summary = "delete jobs or batches that have ended",
    .usage = "Usage: uop remove ID...\n"
             "Delete jobs or batches that have ended. 'uop jobs' lists the ids.\n",
    .examples = "Example: uop remove 5f1c09e2b7a4d3688c20f7aa\n",
    .max_operands = ANY_NUMBER,
    .daemon = SHARED_DAEMON,
    .run = run_remove,
};
