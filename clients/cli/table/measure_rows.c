#include "table/measure_rows.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "batch/resume_file.h"
#include "batch/run.h"
#include "net/private_daemon.h"
#include "results/output.h"
#include "results/reader.h"
#include "results/row_json.h"
#include "table/forms.h"
#include "table/table.h"
#include "util/intern.h"
#include "util/tempfile.h"

static enum exit_status choose_modes(struct table_run *run)
{
    const char *name = json_text(run->fields, "mode", NULL);
    enum mode mode = name ? name_number(mode_names, name) : MODE_OTHER;
    if (name && mode != MODE_LATENCY && mode != MODE_THROUGHPUT)
        return usage_error("a table's --mode is latency or inverse_throughput, not \"%s\"; --ports "
                           "adds uops and ports",
                           name);
    run->modes = name ? 1U << mode : 1U << MODE_LATENCY | 1U << MODE_THROUGHPUT;
    run->modes |= run->forms->ports ? 1U << MODE_UOPS : 0;
    return EXIT_DONE;
}

/* The daemon is asked before the batch starts, and so before the batch could choose the private
 * daemon that it was begun with. */
static void prefer_earlier_daemon(const char *jobs_path)
{
    __attribute__((cleanup(resume_file_free))) struct resume_file resume = {0};
    if (output_is_unfinished(jobs_path) && resume_file_load(&resume, jobs_path))
        private_daemon_prefer_folder(json_text(resume.head, "local", NULL));
}

static void add_form(struct table_run *run, const char *form, const char *mnemonic,
                     const char *extension, const char *why_skipped)
{
    size_t place = run->rows.count;
    unsigned jobs = why_skipped ? 0 : (unsigned)__builtin_popcount(run->modes);
    *APPEND(run->jobs_left_by_row, place) = jobs;
    run->jobs_left += jobs;
    struct row *row = rows_add(&run->rows, row_empty_form(form));
    row->mnemonic = intern(mnemonic);
    row->extension = intern(extension);
    row->state = why_skipped ? STATE_SKIPPED : STATE_DONE;
    if (why_skipped)
        row_add_note(row, intern_printf("skipped: %s", why_skipped));
}

/* Forms are dealt to shards, and not jobs, so that a shard's rows are whole. */
static void deal_rows(struct table_run *run, struct request_spool *dealer, const json_t *forms)
{
    for (enum mode mode = MODE_LATENCY; mode <= MODE_UOPS; mode++) {
        AUTO_JSON json_t *name = json_string(mode_names[mode]);
        if (run->modes >> mode & 1)
            json_append_under(dealer->defaults, "modes", name);
    }
    for (size_t i = 0; i < json_array_size(forms); i++)
        request_spool_add(dealer, json_array_get(forms, i), NULL);
    request_spool_seal(dealer);
    run->shard = dealer->shard;
    for (size_t position = 0; position < shard_size(&run->shard); position++) {
        size_t index = shard_index(&run->shard, position);
        const json_t *form = json_array_get(forms, index);
        add_form(run, json_text(form, "name", ""), json_text(form, "mnemonic", ""),
                 json_text(form, "extension", ""), json_text(form, "skipped", NULL));
        run->rows.items[position].index = index;
        run->rows.items[position].shard = run->shard;
    }
}

enum exit_status table_run_plan(struct table_run *run, char **patterns)
{
    AUTO_SPOOL struct request_spool dealer = request_spool_new(run->fields);
    if (!request_spool_choose_shard(&dealer, run->batch->shard) ||
        (!run->modes && choose_modes(run) != EXIT_DONE))
        return EXIT_USAGE;
    prefer_earlier_daemon(run->jobs_path);
    AUTO_JSON json_t *forms = NULL;
    enum exit_status status = forms_select(run->client, patterns, run->forms->opcode_names, &forms);
    if (status == EXIT_DONE)
        deal_rows(run, &dealer, forms);
    return status;
}

/* A figure that was asked for is there, or has a reason not to be. */
static unsigned was_asked_for(const struct figure *figure)
{
    return !isnan(figure->value) || figure->unavailable;
}

static bool is_noisy(const struct row *row)
{
    return row->state == STATE_DONE && row->quality == QUALITY_NOISY;
}

enum exit_status table_run_plan_noisy(struct table_run *run, const struct rows *table,
                                      const char *path)
{
    const struct row *row, *end = table->items + table->count;
    for (row = table->items; row < end; row++) {
        unsigned counts = was_asked_for(&row->uops) || row->ports.name || row->ports.unavailable;
        run->modes |= was_asked_for(&row->latency) << MODE_LATENCY |
                      was_asked_for(&row->throughput) << MODE_THROUGHPUT | counts << MODE_UOPS;
    }
    const char *cpu = NULL;
    for (row = table->items; row < end; row++) {
        if (is_noisy(row)) {
            add_form(run, row->form, row->mnemonic, row->extension, NULL);
            cpu = host_cpu_name(&row->host);
        }
    }
    prefer_earlier_daemon(run->jobs_path);
    return run->jobs_left && !run->batch->mix_cpus
               ? batch_check_cpu(run->client, cpu, path, "remeasure")
               : EXIT_DONE;
}

static bool add_requests(const struct table_run *run, struct request_spool *spool)
{
    for (size_t i = 0; i < run->rows.count; i++) {
        for (enum mode mode = MODE_LATENCY; run->jobs_left_by_row[i] && mode <= MODE_UOPS; mode++) {
            AUTO_JSON json_t *request = json_pack("{ss ss}", "instruction", run->rows.items[i].form,
                                                  "mode", mode_names[mode]);
            if (run->modes >> mode & 1 && !request_spool_add(spool, request, request))
                return false;
        }
    }
    return true;
}

static void add_job(struct table_run *run, struct row *job)
{
    const json_t *asked = job->job ? job->job->input : NULL;
    struct row *row = table_find(&run->rows, json_text(asked, "instruction", ""));
    unsigned *left = row ? &run->jobs_left_by_row[row - run->rows.items] : NULL;
    if (!left || !*left || row_ending(job) == ENDING_CANCELLED)
        return;
    row_add_job(row, name_number(mode_names, json_text(asked, "mode", "")), job);
    --*left;
    run->jobs_left--;
}

static void visit_job(const json_t *document, void *run)
{
    AUTO_ROW struct row job = row_from_json(document);
    add_job(run, &job);
}

/* The file also holds the jobs of earlier, interrupted runs. */
static enum exit_status run_through_file(struct table_run *run, struct request_spool *spool)
{
    enum exit_status status = batch_run(run->client, spool,
                                        &(struct batch_output){run->jobs_path, .must_resume = true,
                                                               .mix_cpus = run->batch->mix_cpus});
    if (status != EXIT_DONE && status != EXIT_JOB_FAILED)
        return status;
    AUTO_FILE FILE *file = fopen(run->jobs_path, "re");
    AUTO_READER struct reader reader = {.lines.file = file};
    while (file && reader_next(&reader))
        add_job(run, &reader.row);
    return status;
}

enum exit_status table_run_measure(struct table_run *run)
{
    if (!run->jobs_left)
        return EXIT_DONE;
    AUTO_SPOOL struct request_spool spool = request_spool_new(run->fields);
    enum exit_status status = !add_requests(run, &spool) ? EXIT_USAGE
                              : run->jobs_path           ? run_through_file(run, &spool)
                                               : batch_visit(run->client, &spool, visit_job, run);
    size_t finished = 0;
    for (size_t i = 0; i < run->rows.count; i++) {
        if (run->jobs_left_by_row[i])
            row_free(&run->rows.items[i]);
        else
            run->rows.items[finished++] = run->rows.items[i];
    }
    run->rows.count = finished;
    return status == EXIT_DONE && run->jobs_left ? EXIT_JOB_FAILED : status;
}

void table_run_replace_noisy(struct table_run *run, struct rows *table)
{
    size_t noisy = 0, replaced = 0;
    for (size_t i = 0; i < table->count; i++)
        noisy += is_noisy(&table->items[i]);
    for (size_t i = 0; i < run->rows.count; i++) {
        struct row *fresh = &run->rows.items[i], *old = table_find(table, fresh->form);
        /* On a hybrid part, a job may have run on the other type of core. */
        if (fresh->state != STATE_DONE || fresh->quality != QUALITY_TRUSTED ||
            (!run->batch->mix_cpus && host_cpu_name(&fresh->host) != host_cpu_name(&old->host)))
            continue;
        /* It keeps the old row's place in its batch, so that shards still merge. */
        fresh->index = old->index;
        fresh->shard = old->shard;
        row_free(old);
        *old = row_take(fresh);
        replaced++;
    }
    log_info("noisy rows that are trusted now: %zu of %zu", replaced, noisy);
}

void table_run_free(struct table_run *run)
{
    rows_free(&run->rows);
    free(run->jobs_left_by_row);
}
