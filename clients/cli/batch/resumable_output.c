#include "batch/resumable_output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "util/tempfile.h"

#define START_OVER "remove it to start over, or write elsewhere"

/* What a file was found to hold. */
struct findings {
    struct run run; /* of the first line; `items` is 0 if there is none */
    enum report_format format;
    bool is_foreign; /* no batch wrote it */
    int bad_line;
};

static void count_line(struct mark *mark, enum ending ending)
{
    mark->lines++;
    mark->endings[ending]++;
}

static bool is_same_run(const struct run *a, const struct run *b)
{
    return a->shard == b->shard && a->shards == b->shards && strcmp(a->digest, b->digest) == 0;
}

/* Reads up to so many lines, and puts `end` after them. */
static struct findings scan(struct output *output, size_t most)
{
    struct findings found = {0};
    struct result_reader reader = {.lines.file = output->file};
    struct record record;
    output->end = (struct mark){0};
    fseeko(output->file, 0, SEEK_SET);
    while (output->end.lines < most && result_reader_next(&reader, &record)) {
        if (!output->end.lines)
            found.run = record.run;
        if (!found.bad_line && (!is_same_run(&record.run, &found.run) ||
                                record.index != run_index(&found.run, output->end.lines)))
            found.bad_line = reader.lines.number;
        if (*record.cpu)
            memcpy(output->cpu, record.cpu, sizeof output->cpu);
        count_line(&output->end, record.ending);
    }
    output->end.bytes = output->end.lines ? reader.whole_bytes : 0;
    output->lacks_line_end = output->end.lines && reader.lacks_line_end;
    output->report.left_out = 0;
    if (output->end.lines && reader.header)
        report_match_header(&output->report, &reader.names);
    found.format = reader.format;
    if (!found.bad_line && !reader.is_torn)
        found.bad_line = reader.bad_line;
    found.is_foreign = found.bad_line && !output->end.lines;
    result_reader_free(&reader);
    return found;
}

void output_go_back(struct output *output, size_t lines)
{
    if (output->is_resumable)
        scan(output, lines);
}

static enum exit_status check_run(const struct output *output, const struct run *run,
                                  enum report_format format)
{
    if (strcmp(run->digest, output->run->digest) != 0)
        return usage_error("%s holds results of other inputs or options; run the same command as "
                           "before to resume it, " START_OVER,
                           output->path);
    if (!is_same_run(run, output->run))
        return usage_error("%s holds shard %zu/%zu; give each shard a file of its own",
                           output->path, run->shard, run->shards);
    if (format != output->report.format)
        return usage_error("%s was begun with --format %s; give that, " START_OVER, output->path,
                           format == REPORT_CSV ? "csv" : "jsonl");
    return EXIT_DONE;
}

static enum exit_status check_resume_file(const struct output *output)
{
    const json_t *head = output->resume.head;
    struct run run = {0};
    run_read(&run, json_object_get(head, "run"));
    return check_run(output, &run,
                     json_is_true(json_object_get(head, "csv")) ? REPORT_CSV : REPORT_JSON_LINES);
}

/* Until its first batch is accepted, a run leaves the file's old content alone. */
static bool holds_only_old_content(const json_t *head)
{
    return head && !json_object_get(head, "batch") &&
           json_integer_value(json_object_get(head, "first")) == 0;
}

static enum exit_status take_stock(struct output *output, bool must_resume)
{
    const json_t *head = output->resume.head;
    snprintf(output->cpu, sizeof output->cpu, "%s", json_text(head, "cpu", ""));
    struct findings found = scan(output, holds_only_old_content(head) ? 0 : SIZE_MAX);
    bool is_partial = output->end.lines && (output->end.lines < run_size(&found.run) ||
                                            output->end.endings[ENDING_CANCELLED]);
    output->is_resumed = head || is_partial || (must_resume && output->end.lines);
    if (found.is_foreign && (head || must_resume))
        return usage_error("%s holds no results to resume; " START_OVER, output->path);
    if (!output->is_resumed) {
        *output->cpu = '\0';
        scan(output, 0);
        return EXIT_DONE;
    }
    if (found.bad_line)
        return usage_error("%s, line %d: this is not the next item's result; cut the file short "
                           "before that line, " START_OVER,
                           output->path, found.bad_line);
    enum exit_status status = head ? check_resume_file(output) : EXIT_DONE;
    return status == EXIT_DONE && output->end.lines ? check_run(output, &found.run, found.format)
                                                    : status;
}

static enum exit_status open_resumable(struct output *output, bool must_resume)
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
    return take_stock(output, must_resume);
}

enum exit_status output_open(struct output *output, bool must_resume)
{
    struct stat status;
    output->is_new = output->path && stat(output->path, &status) < 0;
    output->is_resumable = output->path && (output->is_new || S_ISREG(status.st_mode));
    if (output->is_resumable)
        return open_resumable(output, must_resume);
    if (must_resume)
        return usage_error("--resume needs -o FILE, which must be a regular file");
    output->file = report_open(output->path);
    return output->file ? EXIT_DONE : EXIT_USAGE;
}

void output_set_aside(struct output *output)
{
    if (!output->is_resumable)
        return;
    struct resume_file *resume = &output->resume;
    struct result_reader reader = {.lines.file = output->file};
    FILE *held = tempfile_open();
    size_t unbroken = 0;
    fseeko(output->file, 0, SEEK_SET);
    resume_file_rewind(resume);
    for (size_t position = 0; position < run_size(output->run); position++) {
        struct record record;
        size_t index = run_index(output->run, position);
        int ending;
        const char *line;
        if (position >= output->end.lines || !result_reader_next(&reader, &record) ||
            record.ending == ENDING_CANCELLED) {
            if ((line = resume_file_find(resume, index, &ending)))
                resume_file_hold(held, index, ending, line);
        } else if (position == unbroken) {
            unbroken++;
        } else {
            resume_file_hold(held, index, (int)record.ending, record.line);
        }
    }
    result_reader_free(&reader);
    file_close(&resume->held);
    resume->held = held;
    output_go_back(output, unbroken);
}

static bool say_not_written(const struct output *output)
{
    if (output->path) /* main reports on standard output */
        log_error("cannot write %s: %s", output->path, strerror(errno));
    return false;
}

bool output_cut(struct output *output)
{
    if (output->is_resumable && (fseeko(output->file, output->end.bytes, SEEK_SET) != 0 ||
                                 ftruncate(fileno(output->file), output->end.bytes) < 0))
        return say_not_written(output);
    output->is_new = false;
    if (!output->end.lines)
        report_begin(output->file, &output->report);
    else if (output->lacks_line_end)
        fputs(report_line_end(output->report.format), output->file);
    return output_sync(output);
}

/* After a failed write, a later one that succeeded would leave a hole. */
void output_add_job(struct output *output, const json_t *job)
{
    if (!ferror(output->file))
        report_job(output->file, &output->report, job);
    count_line(&output->end, ending_of(job));
}

void output_add_line(struct output *output, const char *line, enum ending ending)
{
    if (!ferror(output->file))
        fprintf(output->file, "%s%s", line, report_line_end(output->report.format));
    count_line(&output->end, ending < ENDING_COUNT ? ending : ENDING_FAILED);
}

bool output_flush(struct output *output)
{
    return (fflush(output->file) == 0 && !ferror(output->file)) || say_not_written(output);
}

bool output_sync(struct output *output)
{
    return output_flush(output) &&
           (!output->is_resumable || fsync(fileno(output->file)) == 0 || say_not_written(output));
}

bool output_is_complete(const struct output *output)
{
    return output->end.lines == run_size(output->run) && !output->end.endings[ENDING_CANCELLED];
}

void output_close(struct output *output)
{
    if (output->file && output->is_new && !output->resume.head)
        unlink(output->path);
    if (output->file != stdout)
        file_close(&output->file);
    resume_file_free(&output->resume);
}
