#include "batch/stored_batch.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "batch/job_writer.h"
#include "results/output.h"
#include "util/print.h"
#include "util/words.h"

enum {
    PAGE_ITEMS = 1000
};

static enum exit_status write_jobs(struct client *client, const json_t *batch, FILE *file,
                                   const struct job_writer *writer)
{
    size_t total = (size_t)number_in(batch, "total");
    job_writer_begin(file, writer);
    for (size_t from = 0; from < total && !ferror(file); from += PAGE_ITEMS) {
        AUTO_FREE char *query = xasprintf("/results?from=%zu&limit=%d", from, PAGE_ITEMS);
        AUTO_FREE char *path = client_path("/v1/batches/", json_text(batch, "id", ""), query);
        AUTO_FREE char *page = client_get_text(client, path);
        char *lines = page;
        for (size_t i = from; i < MIN(total, from + PAGE_ITEMS); i++) {
            AUTO_JSON json_t *job = lines ? json_loads(strsep(&lines, "\n"), 0, NULL) : NULL;
            if (!job && page)
                log_error("the daemon's results do not match the batch");
            if (!job)
                return EXIT_NO_DAEMON;
            job_writer_add(file, writer, job);
        }
    }
    return EXIT_DONE;
}

enum exit_status stored_batch_write(struct client *client, const json_t *batch,
                                    const struct output_options *output)
{
    const char *path = output_path(output);
    struct job_writer writer = {0};
    FILE *file = NULL;
    if (!job_writer_choose_format(output, &writer.is_csv) || !(file = output_open(path)))
        return EXIT_USAGE;
    if (number_in(batch, "finished") < number_in(batch, "total"))
        log_warning("only %.0f of %.0f items have finished", number_in(batch, "finished"),
                    number_in(batch, "total"));
    enum exit_status status = write_jobs(client, batch, file, &writer);
    return output_close(file, path) ? status : EXIT_JOB_FAILED;
}

bool stored_is_batch_id(const char *word)
{
    return strlen(word) == BATCH_ID_DIGITS && !word[strspn(word, "0123456789abcdefABCDEF")];
}

enum exit_status stored_copy_batch(struct client *client, const char *id, FILE *file)
{
    AUTO_FREE char *path = client_path("/v1/batches/", id, "");
    AUTO_JSON json_t *batch = client_get(client, to_lower(path));
    return batch ? write_jobs(client, batch, file, &(struct job_writer){0}) : EXIT_NO_DAEMON;
}
