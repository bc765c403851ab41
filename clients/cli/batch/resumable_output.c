#include "batch/resumable_output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "results/output.h"
#include "results/reader.h"
#include "results/row_json.h"
#include "util/intern.h"
#include "util/tempfile.h"

#define START_OVER "remove it to start over, or write elsewhere"

/* What a file was found to hold. */
struct contents {
    struct shard shard; /* of the first line */
    bool is_csv;
    int bad_line;
};

static void count_line(struct position *end, enum ending ending)
{
    end->lines++;
    end->endings[ending]++;
}

/* Reads up to so many lines, and puts `end` after them. */
static struct contents scan(struct resumable *output, size_t most)
{
    struct contents found = {0};
    AUTO_READER struct reader reader = {.lines.file = output->file, .needs_shard = true};
    const struct row *row = &reader.row;
    output->end = (struct position){0};
    fseeko(output->file, 0, SEEK_SET);
    while (output->end.lines < most && reader_next(&reader)) {
        if (!output->end.lines)
            found.shard = row->shard;
        if (!found.bad_line && (!shard_equals(&row->shard, &found.shard) ||
                                row->index != shard_index(&found.shard, output->end.lines)))
            found.bad_line = row->line;
        const char *cpu = host_cpu_name(&row->host);
        output->cpu = cpu ? cpu : output->cpu;
        count_line(&output->end, row_ending(row));
    }
    output->end.bytes = output->end.lines ? reader.whole_bytes : 0;
    output->lacks_line_end = output->end.lines && reader.lacks_line_end;
    output->writer.max_columns = output->end.lines ? reader.layout.count : 0;
    found.is_csv = reader.header;
    if (!found.bad_line && !reader.is_torn)
        found.bad_line = reader.error.line;
    return found;
}

void resumable_go_back(struct resumable *output, size_t lines)
{
    if (output->is_resumable)
        scan(output, lines);
}

static enum exit_status check_same_run(const struct resumable *output, struct shard shard,
                                       bool is_csv)
{
    if (shard.digest != output->shard->digest)
        return usage_error("%s holds results of other inputs or options; run the same command as "
                           "before to resume it, " START_OVER,
                           output->path);
    if (!shard_equals(&shard, output->shard))
        return usage_error("%s holds shard %zu/%zu; give each shard a file of its own",
                           output->path, shard.number, shard.count);
    if (is_csv != output->writer.is_csv)
        return usage_error("%s was begun with --format %s; give that, " START_OVER, output->path,
                           is_csv ? "csv" : "jsonl");
    return EXIT_DONE;
}

/* Until its first batch is accepted, a run leaves the file's old content alone. */
static bool holds_only_old_content(const json_t *head)
{
    return head && !json_object_get(head, "batch") &&
           json_integer_value(json_object_get(head, "first")) == 0;
}

static enum exit_status check_contents(struct resumable *output, bool must_resume)
{
    const json_t *head = output->resume.head;
    output->cpu = *json_text(head, "cpu", "") ? intern(json_text(head, "cpu", "")) : NULL;
    struct contents found = scan(output, holds_only_old_content(head) ? 0 : SIZE_MAX);
    bool is_partial = output->end.lines && (output->end.lines < shard_size(&found.shard) ||
                                            output->end.endings[ENDING_CANCELLED]);
    output->is_resumed = head || is_partial || (must_resume && output->end.lines);
    if (found.bad_line && !output->end.lines && (head || must_resume))
        return usage_error("%s holds no results to resume; " START_OVER, output->path);
    if (!output->is_resumed) {
        output->cpu = NULL;
        scan(output, 0);
        return EXIT_DONE;
    }
    if (found.bad_line)
        return usage_error("%s, line %d: this is not the next item's result; cut the file short "
                           "before that line, " START_OVER,
                           output->path, found.bad_line);
    enum exit_status status = EXIT_DONE;
    if (head)
        status = check_same_run(output, shard_from_json(json_object_get(head, "run")),
                                json_is_true(json_object_get(head, "csv")));
    if (status == EXIT_DONE && output->end.lines)
        status = check_same_run(output, found.shard, found.is_csv);
    return status;
}

static enum exit_status open_resumable(struct resumable *output, bool must_resume)
{
    int fd = open(output->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0 || !(output->file = fdopen(fd, "r+")))
        return usage_error("cannot write %s: %s", output->path, strerror(errno));
    /* Some network file systems have no locks. */
    if (flock(fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK) {
        output->is_new = false;
        return usage_error("another uop is writing %s", output->path);
    }
    if (!resume_file_load(&output->resume, output->path))
        return EXIT_USAGE;
    if (output->is_new)
        resume_file_remove(&output->resume);
    return check_contents(output, must_resume);
}

enum exit_status resumable_open(struct resumable *output, bool must_resume)
{
    struct stat status;
    output->is_new = output->path && stat(output->path, &status) < 0;
    output->is_resumable = output->path && (output->is_new || S_ISREG(status.st_mode));
    if (output->is_resumable)
        return open_resumable(output, must_resume);
    if (must_resume)
        return usage_error("--resume needs -o FILE, which must be a regular file");
    output->file = output_open(output->path);
    return output->file ? EXIT_DONE : EXIT_USAGE;
}

void resumable_set_aside(struct resumable *output)
{
    if (!output->is_resumable)
        return;
    struct resume_file *resume = &output->resume;
    AUTO_READER struct reader reader = {.lines.file = output->file, .needs_shard = true};
    FILE *held = tempfile_open();
    size_t unbroken = 0;
    fseeko(output->file, 0, SEEK_SET);
    resume_file_rewind(resume);
    for (size_t position = 0; position < shard_size(output->shard); position++) {
        size_t index = shard_index(output->shard, position);
        int ending;
        const char *line;
        if (position >= output->end.lines || !reader_next(&reader) ||
            row_ending(&reader.row) == ENDING_CANCELLED) {
            if ((line = resume_file_find(resume, index, &ending)))
                resume_file_hold(held, index, ending, line);
        } else if (position == unbroken) {
            unbroken++;
        } else {
            resume_file_hold(held, index, (int)row_ending(&reader.row), reader.text.data);
        }
    }
    file_close(&resume->held);
    resume->held = held;
    resumable_go_back(output, unbroken);
}

bool resumable_cut(struct resumable *output)
{
    if (output->is_resumable && (fseeko(output->file, output->end.bytes, SEEK_SET) != 0 ||
                                 ftruncate(fileno(output->file), output->end.bytes) < 0))
        return output_failed(output->path);
    output->is_new = false;
    if (!output->end.lines)
        job_writer_begin(output->file, &output->writer);
    else if (output->lacks_line_end)
        fputs(line_end(output->writer.is_csv), output->file);
    return resumable_sync(output);
}

/* After a failed write, a later one that succeeded would leave a hole. */
void resumable_add_job(struct resumable *output, const json_t *job)
{
    if (!ferror(output->file))
        job_writer_add(output->file, &output->writer, job);
    AUTO_ROW struct row row = row_from_json(job);
    count_line(&output->end, row_ending(&row));
}

void resumable_add_line(struct resumable *output, const char *line, enum ending ending)
{
    if (!ferror(output->file))
        fprintf(output->file, "%s%s", line, line_end(output->writer.is_csv));
    count_line(&output->end, ending < ENDING_COUNT ? ending : ENDING_FAILED);
}

bool resumable_flush(struct resumable *output)
{
    return (fflush(output->file) == 0 && !ferror(output->file)) || output_failed(output->path);
}

bool resumable_sync(struct resumable *output)
{
    return resumable_flush(output) && (!output->is_resumable || fsync(fileno(output->file)) == 0 ||
                                       output_failed(output->path));
}

bool resumable_is_complete(const struct resumable *output)
{
    return output->end.lines == shard_size(output->shard) && !output->end.endings[ENDING_CANCELLED];
}

void resumable_close(struct resumable *output)
{
    if (output->file && output->is_new && !output->resume.head)
        unlink(output->path);
    if (output->file != stdout)
        file_close(&output->file);
    resume_file_free(&output->resume);
}
