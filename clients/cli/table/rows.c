#include "table/rows.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "batch/result_reader.h"
#include "batch/result_writer.h"
#include "options/field_flags.h"

json_t *row_new(const json_t *form)
{
    const char *skipped = json_text(form, "skipped", NULL);
    return json_pack("{ss ss ss ss sn sn s[] sn sn sn s{} so?}", "form",
                     json_text(form, "name", ""), "mnemonic", json_text(form, "mnemonic", ""),
                     "extension", json_text(form, "extension", ""), "state",
                     skipped ? "skipped" : "done", "quality", "latency", "latencies",
                     "inverse_throughput", "uops", "ports", "unavailable", "note",
                     skipped ? json_sprintf("skipped: %s", skipped) : NULL);
}

json_t *row_judged(const json_t *holder, const char *key)
{
    json_t *figure = json_object_get(holder, key);
    if (!json_is_object(figure))
        return json_null();
    figure = json_copy(figure);
    json_object_set(figure, "quality", json_object_get(holder, "quality"));
    if (strcmp(key, "cycles") == 0)
        json_object_set_new(figure, "upper_bound", json_boolean(is_upper_bound(holder)));
    return figure;
}

json_t *row_judged_resources(const json_t *result)
{
    json_t *resources = json_object(), *figure;
    const char *name;
    json_object_foreach (json_object_get(result, "resources"), name, figure) {
        if (!json_is_object(figure))
            continue;
        json_object_set_new(resources, name, json_copy(figure));
        json_object_set(json_object_get(resources, name), "quality",
                        json_object_get(result, "quality"));
    }
    return resources;
}

static void take_figure(json_t *row, const char *name, const json_t *result, const char *key)
{
    json_object_set_new(row, name, row_judged(result, key));
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(result, "unavailable"), i, item) {
        if (!has_text(item, "what", key))
            continue;
        AUTO_FREE char *reason = flags_in_text(json_text(item, "reason", ""));
        json_object_set_new(json_object_get(row, "unavailable"), name, json_string(reason));
    }
}

static void take_latencies(json_t *row, const json_t *result)
{
    take_figure(row, "latency", result, "cycles");
    size_t i;
    json_t *pair;
    json_array_foreach (json_object_get(result, "latencies"), i, pair) {
        json_t *figure = json_pack("{ss ss}", "from", json_text(pair, "from", ""), "to",
                                   json_text(pair, "to", ""));
        json_object_update_new(figure, row_judged(pair, "cycles"));
        json_array_append_new(json_object_get(row, "latencies"), figure);
    }
}

static void add_note(json_t *row, const char *note)
{
    const char *earlier = json_text(row, "note", "");
    if (!strstr(earlier, note))
        json_object_set_new(row, "note",
                            json_sprintf("%s%s%s", earlier, *earlier ? "; " : "", note));
}

static void take_remarks(json_t *row, const json_t *result)
{
    if (!has_text(row, "quality", "noisy"))
        json_object_set(row, "quality", json_object_get(result, "quality"));
    size_t i;
    json_t *warning;
    json_array_foreach (json_object_get(result, "warnings"), i, warning) {
        add_note(row, json_text(warning, "code", ""));
    }
}

void row_add_job(json_t *row, const char *mode, const json_t *job)
{
    const json_t *result = json_object_get(job, "result");
    json_object_set(row, "host", (json_t *)host_of(job));
    if (!result) {
        json_object_set_new(row, "state", json_string("failed"));
        AUTO_FREE char *cause =
            flags_in_text(json_text(json_object_get(job, "error"), "detail", ""));
        AUTO_FREE char *note = xasprintf("failed: %s", cause);
        add_note(row, note);
        return;
    }
    take_remarks(row, result);
    if (strcmp(mode, "latency") == 0) {
        take_latencies(row, result);
    } else if (strcmp(mode, "uops") == 0) {
        take_figure(row, "uops", result, "uops");
        take_figure(row, "ports", result, "ports");
        json_object_set_new(row, "resources", row_judged_resources(result));
    } else {
        take_figure(row, "inverse_throughput", result, "cycles");
    }
}

/* Without spare blanks, or the brackets that a memory operand may have. */
static char *plain_spelling(const char *text)
{
    AUTO_BUFFER struct buffer plain = {0};
    for (text += strspn(text, " "); *text; text++) {
        bool is_spare =
            *text == ' ' && (strchr(" ,", text[1]) || text_ends_with(buffer_text(&plain), ","));
        if (!is_spare && !strchr("[]", *text))
            buffer_append(&plain, text, 1);
    }
    return xstrdup(buffer_text(&plain));
}

bool row_matches(const json_t *row, const char *pattern)
{
    AUTO_FREE char *glob = plain_spelling(pattern), *family = xasprintf("%s_*", glob);
    AUTO_FREE char *form = plain_spelling(json_text(row, "form", ""));
    const char *extension = json_text(row, "extension", "");
    return fnmatch(glob, form, FNM_CASEFOLD) == 0 ||
           fnmatch(glob, json_text(row, "mnemonic", ""), FNM_CASEFOLD) == 0 ||
           (!strpbrk(glob, "*?") &&
            (strcasecmp(glob, extension) == 0 || fnmatch(family, extension, FNM_CASEFOLD) == 0));
}

json_t *row_find_pair(const json_t *row, const json_t *pair)
{
    size_t i;
    json_t *own;
    json_array_foreach (json_object_get(row, "latencies"), i, own) {
        if (has_text(own, "from", json_text(pair, "from", "")) &&
            has_text(own, "to", json_text(pair, "to", "")))
            return own;
    }
    return NULL;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

json_t *values_by_key(json_t *object)
{
    AUTO_FREE const char **keys = xcalloc(json_object_size(object) + 1, sizeof *keys);
    size_t count = 0;
    const char *key;
    json_t *value, *values = json_array();
    json_object_foreach (object, key, value) {
        keys[count++] = key;
    }
    qsort(keys, count, sizeof *keys, by_text);
    for (size_t i = 0; i < count; i++)
        json_array_append(values, json_object_get(object, keys[i]));
    return values;
}

json_t *rows_name_hosts(const json_t *rows)
{
    AUTO_JSON json_t *names = json_object();
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        char cpu[CPU_NAME_SIZE];
        name_cpu(host_of(row), cpu);
        AUTO_FREE char *name =
            xasprintf("%s, microcode %s", cpu, json_text(host_of(row), "microcode", "unknown"));
        if (*cpu)
            json_object_set_new(names, name, json_string(name));
    }
    return values_by_key(names);
}
