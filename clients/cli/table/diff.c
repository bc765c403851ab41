#include "table/diff.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "table/cells.h"
#include "table/rows.h"
#include "util/print.h"

enum {
    MOST_NAMED = 4
};

/* An interval speaks of one run, and the next may settle this much away. */
static const double RUN_TO_RUN = 0.03;

static const struct heading headings[] = {
    {"form", "form", SHOWN_LEFT},
    {"extension", "extension", SHOWN_IN_PAGE},
    {"what", "what", SHOWN_LEFT},
    {"a", "A", SHOWN_RIGHT},
    {"b", "B", SHOWN_RIGHT},
    {"ratio", "B/A", SHOWN_RIGHT},
    {0},
};

enum finding {
    SAME,
    UNSURE,
    DIFFERENT,
};

struct comparison {
    json_t *differences;
    const json_t *rows[2];
    enum finding finding; /* the strongest for these rows */
};

static bool lies_below(const json_t *a, const json_t *b)
{
    return figure_end(a, "high") * (1 + RUN_TO_RUN) < figure_end(b, "low");
}

static bool values_agree(const json_t *a, const json_t *b)
{
    double x = number_in(a, "value"), y = number_in(b, "value");
    return fabs(x - y) <= 2 * RUN_TO_RUN * fmax(x, y);
}

static enum finding judge(const json_t *a, const json_t *b)
{
    const char *ports = json_text(a, "value", NULL);
    if (ports ? has_text(b, "value", ports)
              : values_agree(a, b) && !lies_below(a, b) && !lies_below(b, a))
        return SAME;
    if (is_doubtful(a) || is_doubtful(b))
        return UNSURE;
    /* An upper bound proves that a time is shorter than another, and never that it is longer. */
    return ports || (lies_below(a, b) && !is_upper_bound(b)) ||
                   (lies_below(b, a) && !is_upper_bound(a))
               ? DIFFERENT
               : UNSURE;
}

static json_t *difference_new(const json_t *row, const char *what, json_t *a, json_t *b)
{
    double x = number_in(a, "value"), y = number_in(b, "value");
    return json_pack("{ss ss ss sO sO so?}", "form", json_text(row, "form", ""), "extension",
                     json_text(row, "extension", ""), "what", what, "a", a, "b", b, "ratio",
                     x > 0 ? json_figure(y / x) : NULL);
}

static enum finding compare(struct comparison *comparison, const char *what, json_t *a, json_t *b)
{
    enum finding finding = json_is_object(a) && json_is_object(b) ? judge(a, b) : SAME;
    if (finding == DIFFERENT)
        json_array_append_new(comparison->differences,
                              difference_new(comparison->rows[0], what, a, b));
    comparison->finding = finding > comparison->finding ? finding : comparison->finding;
    return finding;
}

static enum finding compare_member(struct comparison *comparison, const char *key)
{
    return compare(comparison, key, json_object_get(comparison->rows[0], key),
                   json_object_get(comparison->rows[1], key));
}

/* Pairs that only repeat the form's latency add nothing to it. */
static void compare_latencies(struct comparison *comparison)
{
    const json_t *a = comparison->rows[0], *b = comparison->rows[1];
    bool is_listed = compare_member(comparison, "latency") == DIFFERENT;
    size_t i;
    json_t *pair;
    json_array_foreach (json_object_get(a, "latencies"), i, pair) {
        json_t *other = row_find_pair(b, pair);
        if (is_listed && values_agree(pair, json_object_get(a, "latency")) &&
            values_agree(other, json_object_get(b, "latency")))
            continue;
        AUTO_FREE char *what =
            xasprintf("latency %s->%s", json_text(pair, "from", ""), json_text(pair, "to", ""));
        compare(comparison, what, pair, other);
    }
}

static enum finding compare_rows(json_t *differences, const json_t *a, const json_t *b)
{
    struct comparison comparison = {
        differences, {a, b}, has_text(a, "state", json_text(b, "state", "")) ? SAME : UNSURE};
    compare_latencies(&comparison);
    compare_member(&comparison, "inverse_throughput");
    compare_member(&comparison, "uops");
    compare_member(&comparison, "ports");
    return comparison.finding;
}

static void name_side(struct view *view, int side, const char *path, const json_t *rows)
{
    AUTO_JSON json_t *hosts = rows_name_hosts(rows);
    AUTO_FREE char *names = joined(hosts, NULL, "; "), *name = xstrdup(path);
    text_make_printable(name);
    view_add_sentence(view, "%c is %s%s%s", 'A' + side, name, *names ? ": " : "", names);
}

static void add_lone_forms(struct view *view, int side, const json_t *rows)
{
    AUTO_JSON json_t *present = json_string("present"), *absent = json_string("absent");
    AUTO_BUFFER struct buffer names = {0};
    size_t count = json_array_size(rows), i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        json_array_append_new(view->rows, difference_new(row, "form", side ? absent : present,
                                                         side ? present : absent));
        if (i < MOST_NAMED)
            buffer_printf(&names, "%s%s", i ? "; " : "", json_text(row, "form", ""));
    }
    view->rows_in_summary += count;
    if (count)
        view_add_sentence(view, "%zu only in %c: %s%s", count, 'A' + side, buffer_text(&names),
                          count > MOST_NAMED ? "; ..." : "");
}

struct view diff_view(json_t *const rows[2], char *const names[2])
{
    struct view view = {"What differs", json_array(), json_array(), .headings = headings,
                        .write_csv = cells_write_differences};
    json_t *lone[2] = {json_array(), json_array()};
    size_t counts[DIFFERENT + 1] = {0};
    for (size_t i = 0, j = 0; i < json_array_size(rows[0]) || j < json_array_size(rows[1]);) {
        json_t *a = json_array_get(rows[0], i), *b = json_array_get(rows[1], j);
        int order = !a ? 1 : !b ? -1 : strcmp(json_text(a, "form", ""), json_text(b, "form", ""));
        if (order)
            json_array_append(lone[order > 0], order > 0 ? b : a);
        else
            counts[compare_rows(view.rows, a, b)]++;
        i += order <= 0;
        j += order >= 0;
    }
    for (int side = 0; side < 2; side++)
        name_side(&view, side, names[side], rows[side]);
    view_add_sentence(&view, "%zu in both: %zu different, %zu the same, %zu too uncertain to tell",
                      counts[SAME] + counts[UNSURE] + counts[DIFFERENT], counts[DIFFERENT],
                      counts[SAME], counts[UNSURE]);
    for (int side = 0; side < 2; side++) {
        add_lone_forms(&view, side, lone[side]);
        json_decref(lone[side]);
    }
    return view;
}
