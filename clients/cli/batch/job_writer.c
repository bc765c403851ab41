#include "batch/job_writer.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "render/listing.h"
#include "render/result.h"
#include "results/output.h"
#include "util/csv.h"
#include "util/figures.h"
#include "util/print.h"
#include "util/words.h"

/* New columns go at the end, so that an older file can be resumed or merged. */
static const char CSV_HEADER[] =
    "index,file,line,label,hex,instruction,state,quality,cycles,low,high,source,published,uops,"
    "counts,warnings,error,detail,cpu,mapping,shard,shards,items,digest,upper_bound,unit,stride,"
    "cycles_per_element,modes,skipped";

bool job_writer_choose_format(const struct output_options *options, bool *is_csv)
{
    const char *given = options->format;
    const char *dot = options->path ? strrchr(options->path, '.') : NULL;
    const char *name = given ? given : dot && !options->json ? dot + 1 : "jsonl";
    *is_csv = strcasecmp(name, "csv") == 0;
    if (given && !is_one_of(given, "csv", "jsonl"))
        log_error("--format takes csv or jsonl, not \"%s\"", name);
    else if (*is_csv && options->json)
        log_error("--json and --format csv each name a format; give one");
    else if (strcasecmp(name, "html") == 0 || strcasecmp(name, "yaml") == 0)
        log_error("this writes .csv or .jsonl; 'uop table --from FILE' turns forms into .%s", name);
    else
        return true;
    return false;
}

const char *line_end(bool is_csv)
{
    return is_csv ? "\r\n" : "\n";
}

static void add_counts(struct buffer *list, json_t *figures)
{
    const char *name;
    json_t *figure;
    json_object_foreach (figures, name, figure) {
        if (json_is_object(figure))
            buffer_printf(list, "%s%s=%.7g", list->size ? " " : "", name,
                          number_in(figure, "value"));
    }
}

static json_t *list_counts(const json_t *result)
{
    AUTO_BUFFER struct buffer list = {0};
    const json_t *prediction = json_object_get(result, "prediction");
    AUTO_JSON json_t *predicted =
        json_pack("{sO*}", "predicted_cycles", json_object_get(prediction, "cycles"));
    add_counts(&list, json_object_get(result, "resources"));
    add_counts(&list, json_object_get(result, "events"));
    add_counts(&list, predicted);
    if (is_upper_bound(prediction))
        buffer_printf(&list, " predicted_upper_bound=1");
    return json_string(buffer_text(&list));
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

/* Most columns have the name of a member of the job or of one of its parts. */
static json_t *flatten(const json_t *job)
{
    json_t *result = json_object_get(job, "result"), *error = json_object_get(job, "error");
    const json_t *request = json_object_get(job, "request");
    const json_t *listing = json_object_get(result, "listing");
    AUTO_FREE char *hex = joined(listing, "hex", "");
    AUTO_FREE char *warnings = joined(json_object_get(result, "warnings"), "code", " ");
    bool knows_skipped = json_is_number(json_object_get(json_array_get(listing, 0), "executed"));
    json_t *cells = json_pack(
        "{sO* sO* ss* ss ss* so ss ss* ss* ss* so so?}", "index", json_object_get(job, "index"),
        "state", json_object_get(job, "state"), "label", json_text(request, "label", NULL), "hex",
        json_text(request, "hex", hex), "instruction",
        json_text(result, "instruction", json_text(request, "instruction", NULL)), "counts",
        list_counts(result), "warnings", warnings, "error", json_text(error, "code", NULL),
        "detail", json_text(error, "detail", NULL), "unit", result ? unit_name(result) : NULL,
        "modes", list_modes(json_object_get(result, "modes")), "skipped",
        knows_skipped ? json_integer((json_int_t)count_skipped(result)) : NULL);
    json_object_update_missing(cells, json_object_get(job, "input"));
    json_object_update_missing(cells, json_object_get(job, "run"));
    json_object_update_missing(cells, json_object_get(result, "cycles"));
    json_object_update_missing(cells, json_object_get(result ? result : error, "host"));
    json_object_update_missing(cells, result);
    if (!json_text(cells, "mapping", NULL))
        json_object_set(cells, "mapping", json_object_get(json_object_get(result, "model"), "cpu"));
    return cells;
}

void job_writer_begin(FILE *file, const struct job_writer *writer)
{
    if (writer->is_csv)
        fprintf(file, "%s\r\n", CSV_HEADER);
}

void job_writer_add(FILE *file, const struct job_writer *writer, const json_t *job)
{
    AUTO_JSON json_t *cells = writer->is_csv ? flatten(job) : NULL;
    if (writer->is_csv)
        csv_write_members(file, CSV_HEADER, writer->max_columns ? writer->max_columns : SIZE_MAX,
                          cells);
    else
        output_json_line(file, job);
}
