#include "results/row_json.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "util/figures.h"
#include "util/intern.h"
#include "util/print.h"
#include "util/words.h"

enum {
    MAX_SET_UOPS = 1000
};

static const char *name_in(const json_t *object, const char *key)
{
    return intern(json_text(object, key, NULL));
}

static char *copy_text(const json_t *object, const char *key)
{
    return json_text(object, key, NULL) ? xstrdup(json_text(object, key, "")) : NULL;
}

static double real_in(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

static size_t count_in(const json_t *object, const char *key)
{
    double number = real_in(object, key);
    return number >= 0 && number <= MAX_TOTAL_ITEMS ? (size_t)number : NO_NUMBER;
}

static enum quality quality_in(const json_t *object)
{
    return name_number(quality_names, json_text(object, "quality", ""));
}

/* A table's figure has its own quality and `upper_bound`. A job keeps them in `holder`. */
static struct figure read_figure(const json_t *figure, const json_t *holder, bool is_time)
{
    if (!json_is_object(figure))
        return NO_FIGURE;
    holder = holder ? holder : figure;
    return (struct figure){
        real_in(figure, "value"),      real_in(figure, "low"),
        real_in(figure, "high"),       name_in(figure, "source"),
        .quality = quality_in(holder), .upper_bound = is_time && is_upper_bound(holder)};
}

static void add_port_set(struct ports *ports, double uops, const char *names)
{
    AUTO_FREE char *letters = xcalloc(strlen(names) + 1, 1);
    bool is_mapped = true;
    for (size_t i = 0; names[i]; i++) {
        is_mapped &= (names[i] == ' ') == (i % 2 == 1);
        if (i % 2 == 0)
            letters[i / 2] = names[i];
    }
    if (uops >= 1 && uops <= MAX_SET_UOPS && *names)
        *APPEND(ports->sets, ports->count) =
            (struct port_set){(unsigned)uops, is_mapped ? port_bits(letters) : 0, intern(names)};
}

/* A prefix may look like ports, as in FP01, but a set's own letters always ascend. The ports that
 * uopd named keep their prefix. */
static void add_port_names(struct buffer *names, const char *group)
{
    const char *letters = group + strlen(group);
    while (letters > group && strchr(PORT_LETTERS, letters[-1]) &&
           (!*letters || letters[-1] < *letters))
        letters--;
    AUTO_FREE char *prefix = xstrndup(group, letters - group);
    for (; *letters; letters++)
        buffer_printf(names, "%s%s%c", names->size ? " " : "",
                      is_one_of(prefix, "ALU", "BR", "MEM", "VEC") ? prefix : "", *letters);
}

void ports_read_name(struct ports *ports, const char *name)
{
    AUTO_FREE char *copy = xstrdup(name);
    ports->name = intern(name);
    for (char *rest = copy, *groups; (groups = strsep(&rest, "+"));) {
        double uops = strtod(strsep(&groups, "*"), NULL);
        AUTO_BUFFER struct buffer names = {0};
        while (groups)
            add_port_names(&names, strsep(&groups, "_"));
        add_port_set(ports, uops, buffer_text(&names));
    }
}

static struct ports read_ports(const json_t *object, const json_t *holder)
{
    struct ports ports = {name_in(object, "value"), .source = name_in(object, "source"),
                          .quality = object && !json_is_null(object) ? quality_in(holder) : 0,
                          .uncertain = json_is_true(json_object_get(object, "uncertain"))};
    size_t i;
    json_t *sets = json_object_get(object, "sets"), *set;
    json_array_foreach (sets, i, set) {
        AUTO_FREE char *names = joined(json_object_get(set, "ports"), NULL, " ");
        add_port_set(&ports, number_in(set, "uops"), names);
    }
    if (ports.name && !sets)
        ports_read_name(&ports, ports.name);
    return ports;
}

void row_read_notes(struct row *row, const char *text)
{
    while (text) {
        const char *end = strstr(text, "; ");
        AUTO_FREE char *note = xstrndup(text, end ? (size_t)(end - text) : strlen(text));
        *APPEND(row->notes, row->note_count) = intern(note);
        text = end ? end + 2 : NULL;
    }
}

struct shard shard_from_json(const json_t *object)
{
    return (struct shard){count_in(object, "shard"), count_in(object, "shards"),
                          count_in(object, "items"), name_in(object, "digest")};
}

struct host host_from_json(json_t *object)
{
    static json_t *known;
    AUTO_FREE char *key = json_is_object(object) ? json_dumps(object, JSON_COMPACT) : NULL;
    known = known ? known : json_object();
    if (key && !json_object_get(known, key))
        json_object_set(known, key, object);
    return (struct host){name_in(object, "cpu"), name_in(object, "mapping"),
                         name_in(object, "microcode"), key ? json_object_get(known, key) : NULL};
}

/* What a table's row and a job's result have in common. */
static void read_figures(struct row *row, const json_t *object)
{
    const json_t *holder = row->job ? object : NULL, *ports = json_object_get(object, "ports");
    row->quality = quality_in(object);
    row->uops = read_figure(json_object_get(object, "uops"), holder, false);
    row->uops.upper_bound = json_is_true(json_object_get(object, "uops_upper_bound"));
    row->ports = read_ports(ports, holder ? holder : ports);
    size_t i;
    const char *name;
    json_t *item, *resources = json_object_get(object, "resources");
    json_array_foreach (json_object_get(object, "latencies"), i, item) {
        *APPEND(row->pairs, row->pair_count) =
            (struct pair){intern(json_text(item, "from", "")), intern(json_text(item, "to", "")),
                          read_figure(holder ? json_object_get(item, "cycles") : item, item, true)};
    }
    row->lists_resources = resources;
    json_object_foreach (resources, name, item) {
        if (json_is_object(item))
            *APPEND(row->resources, row->resource_count) =
                (struct resource){intern(name), read_figure(item, holder, false)};
    }
}

static struct row read_form(const json_t *document)
{
    struct row row = row_empty();
    read_figures(&row, document);
    row.form = name_in(document, "form");
    row.mnemonic = intern(json_text(document, "mnemonic", ""));
    row.extension = intern(json_text(document, "extension", ""));
    row.class = count_in(document, "class");
    row.latency = read_figure(json_object_get(document, "latency"), NULL, true);
    row.throughput = read_figure(json_object_get(document, "inverse_throughput"), NULL, true);
    const json_t *reasons = json_object_get(document, "unavailable");
    row.latency.unavailable = name_in(reasons, "latency");
    row.throughput.unavailable = name_in(reasons, "inverse_throughput");
    row.uops.unavailable = name_in(reasons, "uops");
    row.ports.unavailable = name_in(reasons, "ports");
    row_read_notes(&row, json_text(document, "note", NULL));
    row.host = host_from_json(json_object_get(document, "host"));
    return row;
}

static const char *why_unavailable(const json_t *result, const char *what)
{
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(result, "unavailable"), i, item) {
        if (has_text(item, "what", what))
            return name_in(item, "reason");
    }
    return NULL;
}

static void read_result(struct row *row, const json_t *result)
{
    read_figures(row, result);
    row->form = name_in(result, "instruction");
    row->job->cycles = read_figure(json_object_get(result, "cycles"), result, true);
    row->job->cycles.unavailable = why_unavailable(result, "cycles");
    row->uops.unavailable = why_unavailable(result, "uops");
    row->ports.unavailable = why_unavailable(result, "ports");
    row->job->measured = name_number(mode_names, json_text(result, "measures", ""));
    row->job->is_prediction = json_object_get(result, "model");
    /* The listing holds the bytes that ran, which for a loop are not quite those that were sent. */
    row->job->hex = joined(json_object_get(result, "listing"), "hex", "");
    size_t i;
    json_t *warning;
    json_array_foreach (json_object_get(result, "warnings"), i, warning) {
        row_add_note(row, json_text(warning, "code", ""));
    }
}

static struct row read_job(const json_t *document)
{
    struct row row = row_empty_job();
    const json_t *result = json_object_get(document, "result");
    const json_t *error = json_object_get(document, "error");
    read_result(&row, result);
    row.job->error = name_in(error, "code");
    row.job->detail = copy_text(error, "detail");
    row.job->request = json_incref(json_object_get(document, "request"));
    row.job->input = json_incref(json_object_get(document, "input"));
    row.job->asked = name_number(mode_names, json_text(row.job->request, "mode", ""));
    row.job->label = copy_text(row.job->request, "label");
    row.host = host_from_json(json_object_get(result ? result : error, "host"));
    return row;
}

struct row row_from_json(const json_t *document)
{
    struct row row = json_object_get(document, "form") ? read_form(document) : read_job(document);
    row.state = name_number(state_names, json_text(document, "state", ""));
    row.index = count_in(document, "index");
    row.shard = shard_from_json(json_object_get(document, "run"));
    return row;
}

static json_t *real_or_nothing(double value)
{
    return isnan(value) ? NULL : json_real(value);
}

static json_t *count_or_nothing(size_t count)
{
    return count == NO_NUMBER ? NULL : json_integer((json_int_t)count);
}

static const char *quality_or_nothing(enum quality quality)
{
    return quality ? quality_names[quality] : NULL;
}

json_t *figure_to_json(const struct figure *figure, bool is_time)
{
    if (isnan(figure->value))
        return json_null();
    return json_pack("{sf so* so* ss* ss* so*}", "value", figure->value, "low",
                     real_or_nothing(figure->low), "high", real_or_nothing(figure->high), "source",
                     figure->source, "quality", quality_or_nothing(figure->quality), "upper_bound",
                     is_time ? json_boolean(figure->upper_bound) : NULL);
}

json_t *pair_to_json(const struct pair *pair)
{
    json_t *object = json_pack("{ss ss}", "from", pair->from, "to", pair->to);
    json_object_update_new(object, figure_to_json(&pair->cycles, true));
    return object;
}

json_t *ports_to_json(const struct ports *ports)
{
    if (!ports->name)
        return json_null();
    json_t *sets = json_array();
    for (size_t i = 0; i < ports->count; i++) {
        AUTO_FREE char *copy = xstrdup(ports->sets[i].names);
        json_t *names = json_array();
        for (char *rest = copy; rest;)
            json_array_append_new(names, json_string(strsep(&rest, " ")));
        json_array_append_new(sets,
                              json_pack("{si so}", "uops", ports->sets[i].uops, "ports", names));
    }
    return json_pack("{ss so ss* sb ss*}", "value", ports->name, "sets", sets, "source",
                     ports->source, "uncertain", ports->uncertain, "quality",
                     quality_or_nothing(ports->quality));
}

static json_t *host_to_json(const struct host *host)
{
    if (host->whole || !(host->cpu || host->mapping || host->microcode))
        return json_incref(host->whole);
    return json_pack("{ss* ss* ss*}", "microcode", host->microcode, "cpu", host->cpu, "mapping",
                     host->mapping);
}

json_t *row_to_json(const struct row *row)
{
    json_t *pairs = json_array(), *resources = row->lists_resources ? json_object() : NULL;
    for (size_t i = 0; i < row->pair_count; i++)
        json_array_append_new(pairs, pair_to_json(&row->pairs[i]));
    for (size_t i = 0; i < row->resource_count; i++)
        json_object_set_new(resources, row->resources[i].name,
                            figure_to_json(&row->resources[i].uops, false));
    json_t *reasons = json_pack("{ss* ss* ss* ss*}", "latency", row->latency.unavailable,
                                "inverse_throughput", row->throughput.unavailable, "uops",
                                row->uops.unavailable, "ports", row->ports.unavailable);
    return json_pack(
        "{ss ss ss ss ss? so so so so so so ss? so* so* so* so* so*}", "form", row->form,
        "mnemonic", row->mnemonic, "extension", row->extension, "state", state_names[row->state],
        "quality", quality_or_nothing(row->quality), "latency", figure_to_json(&row->latency, true),
        "latencies", pairs, "inverse_throughput", figure_to_json(&row->throughput, true), "uops",
        figure_to_json(&row->uops, false), "ports", ports_to_json(&row->ports), "unavailable",
        reasons, "note", row_note(row), "index", count_or_nothing(row->index), "run",
        shard_to_json(&row->shard), "host", host_to_json(&row->host), "resources", resources,
        "class", count_or_nothing(row->class));
}
