#include "batch/result_writer.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "batch/resume_file.h"
#include "render/listing.h"
#include "render/result.h"
#include "util/figures.h"
#include "util/print.h"

enum exit_status report_choose_format(const struct arguments *arguments, enum report_format *format)
{
    const char *name = arguments->format;
    if (name && strcmp(name, "csv") != 0 && strcmp(name, "jsonl") != 0)
        return usage_error("--format takes csv or jsonl, not \"%s\"", name);
    if (name && arguments->json && strcmp(name, "csv") == 0)
        return usage_error("--json and --format csv each name a format; give one");
    const char *dot = arguments->output ? strrchr(arguments->output, '.') : NULL;
    if (!name && !arguments->json && dot)
        name = dot + 1;
    if (name && (strcasecmp(name, "html") == 0 || strcasecmp(name, "yaml") == 0))
        return usage_error(
            "this writes .csv or .jsonl; 'uop table --from FILE' turns forms into .%s", name);
    *format = name && strcasecmp(name, "csv") == 0 ? REPORT_CSV : REPORT_JSON_LINES;
    return EXIT_DONE;
}

const char *report_path(const struct arguments *arguments)
{
    return arguments->output && strcmp(arguments->output, "-") != 0 ? arguments->output : NULL;
}

bool report_would_replace(const char *output, const char *input)
{
    struct stat written, read;
    bool same = output && stat(output, &written) == 0 && S_ISREG(written.st_mode) &&
                stat(input, &read) == 0 && read.st_dev == written.st_dev &&
                read.st_ino == written.st_ino;
    if (same)
        log_error("%s is an input too; write the results elsewhere", output);
    return same;
}

bool report_can_write(const char *path)
{
    if (!path)
        return true;
    struct stat found;
    bool exists = stat(path, &found) == 0;
    AUTO_FREE char *copy = xstrdup(path);
    if (exists && S_ISDIR(found.st_mode))
        errno = EISDIR;
    else if (access(exists ? path : dirname(copy), W_OK) == 0)
        return true;
    log_error("cannot write %s: %s", path, strerror(errno));
    return false;
}

FILE *report_open(const char *path)
{
    if (path && resume_file_exists(path)) {
        log_error("%s holds an unfinished run; remove it, or write elsewhere", path);
        return NULL;
    }
    FILE *file = path ? fopen(path, "we") : stdout;
    if (!file)
        log_error("cannot write %s: %s", path, strerror(errno));
    return file;
}

bool report_close(FILE *file, const char *path)
{
    bool whole = fflush(file) == 0 && !ferror(file);
    if (file == stdout) /* main reports on that */
        return whole;
    if (fclose(file) == 0 && whole)
        return true;
    log_error("cannot write %s: %s", path, strerror(errno));
    return false;
}

void report_text(FILE *file, const char *text)
{
    fputc(',', file);
    csv_write_text(file, text);
}

void report_number(FILE *file, const json_t *object, const char *key)
{
    fputc(',', file);
    if (json_is_integer(json_object_get(object, key)))
        fprintf(file, "%.0f", number_in(object, key));
    else if (json_is_real(json_object_get(object, key)))
        fprintf(file, "%.7g", number_in(object, key));
}

static void list_counts(struct buffer *list, json_t *figures)
{
    const char *name;
    json_t *figure;
    json_object_foreach (figures, name, figure) {
        if (json_is_object(figure))
            buffer_printf(list, "%s%s=%.7g", list->size ? " " : "", name,
                          number_in(figure, "value"));
    }
}

static void write_batch_cells(FILE *file, const json_t *job)
{
    const json_t *input = json_object_get(job, "input"), *request = json_object_get(job, "request");
    const json_t *result = json_object_get(job, "result"), *error = json_object_get(job, "error");
    const json_t *cycles = json_object_get(result, "cycles");
    AUTO_FREE char *code = joined(json_object_get(result, "listing"), "hex", "");
    AUTO_FREE char *warnings = joined(json_object_get(result, "warnings"), "code", " ");
    AUTO_BUFFER struct buffer counts = {0};
    list_counts(&counts, json_object_get(result, "resources"));
    list_counts(&counts, json_object_get(result, "events"));
    const json_t *prediction = json_object_get(result, "prediction");
    AUTO_JSON json_t *predicted =
        json_pack("{sO*}", "predicted_cycles", json_object_get(prediction, "cycles"));
    list_counts(&counts, predicted);
    if (is_upper_bound(prediction))
        buffer_printf(&counts, " predicted_upper_bound=1");
    report_text(file, json_text(input, "file", ""));
    report_number(file, input, "line");
    report_text(file, json_text(request, "label", ""));
    report_text(file, json_text(request, "hex", code));
    report_text(file, json_text(result, "instruction", json_text(request, "instruction", "")));
    report_text(file, json_text(job, "state", ""));
    report_text(file, json_text(result, "quality", ""));
    report_number(file, cycles, "value");
    report_number(file, cycles, "low");
    report_number(file, cycles, "high");
    report_text(file, json_text(cycles, "source", ""));
    report_number(file, input, "published");
    report_number(file, json_object_get(result, "uops"), "value");
    report_text(file, buffer_text(&counts));
    report_text(file, warnings);
    report_text(file, json_text(error, "code", ""));
    report_text(file, json_text(error, "detail", ""));
}

const struct columns batch_columns = {"file,line,label,hex,instruction,state,quality,cycles,low,"
                                      "high,source,published,uops,counts,warnings,error,"
                                      "detail",
                                      write_batch_cells, true};

const json_t *host_of(const json_t *job)
{
    const json_t *result = json_object_get(job, "result");
    const json_t *error = json_object_get(job, "error");
    return json_object_get(result ? result : error ? error : job, "host");
}

const char *report_line_end(enum report_format format)
{
    return format == REPORT_CSV ? "\r\n" : "\n";
}

static const char *const last_columns[] = {"upper_bound",        "unit",  "stride",
                                           "cycles_per_element", "modes", "skipped"};

static size_t count_last_columns(const struct report *report)
{
    return report->columns->has_last_columns ? COUNT_OF(last_columns) - report->left_out : 0;
}

void report_match_header(struct report *report, const struct row *names)
{
    report->left_out = 0;
    for (size_t i = 0; i < COUNT_OF(last_columns); i++)
        report->left_out += !csv_has_cell(names, last_columns[i]);
}

void report_begin(FILE *file, const struct report *report)
{
    if (report->format != REPORT_CSV)
        return;
    fprintf(file, "index,%s,cpu,mapping,shard,shards,items,digest", report->columns->names);
    for (size_t i = 0; i < count_last_columns(report); i++)
        fprintf(file, ",%s", last_columns[i]);
    fputs("\r\n", file);
}

/* Such as "cache_placement=0.67@0.88 cache_placement=1.13@0.12". */
static json_t *list_modes(const json_t *modes)
{
    AUTO_BUFFER struct buffer list = {0};
    size_t i;
    json_t *mode;
    json_array_foreach (modes, i, mode) {
        buffer_printf(&list, "%s%s=%.7g@%.3g", i ? " " : "", json_text(mode, "cause", ""),
                      number_in(mode, "cycles"), number_in(mode, "share"));
    }
    return json_string(buffer_text(&list));
}

static void write_last_cells(FILE *file, size_t count, const json_t *result)
{
    bool knows_counts = json_is_number(
        json_object_get(json_array_get(json_object_get(result, "listing"), 0), "executed"));
    AUTO_JSON json_t *cells =
        json_pack("{ss ss* sO* sO* so so*}", "upper_bound", is_upper_bound(result) ? "yes" : "",
                  "unit", result ? unit_name(result) : NULL, "stride",
                  json_object_get(result, "stride"), "cycles_per_element",
                  json_object_get(json_object_get(result, "cycles_per_element"), "value"), "modes",
                  list_modes(json_object_get(result, "modes")), "skipped",
                  knows_counts ? json_integer((json_int_t)count_skipped(result)) : NULL);
    for (size_t i = 0; i < count; i++) {
        if (json_is_string(json_object_get(cells, last_columns[i])))
            report_text(file, json_text(cells, last_columns[i], ""));
        else
            report_number(file, cells, last_columns[i]);
    }
}

static void write_row(FILE *file, const struct report *report, const json_t *job)
{
    const json_t *run = json_object_get(job, "run");
    fprintf(file, "%.0f", number_in(job, "index"));
    report->columns->write(file, job);
    report_text(file, json_text(host_of(job), "cpu", ""));
    const json_t *model = json_object_get(json_object_get(job, "result"), "model");
    report_text(file, json_text(host_of(job), "mapping", json_text(model, "cpu", "")));
    report_number(file, run, "shard");
    report_number(file, run, "shards");
    report_number(file, run, "items");
    report_text(file, json_text(run, "digest", ""));
    write_last_cells(file, count_last_columns(report), json_object_get(job, "result"));
}

void report_job(FILE *file, const struct report *report, const json_t *job)
{
    if (report->format == REPORT_CSV) {
        write_row(file, report, job);
    } else {
        AUTO_FREE char *line = json_dumps(job, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_DIGITS);
        fputs(line, file);
    }
    fputs(report_line_end(report->format), file);
}
