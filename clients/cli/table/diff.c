#include "table/diff.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "results/row_json.h"
#include "table/table.h"
#include "util/intern.h"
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

static const char CSV_HEADER[] =
    "form,what,a,a_low,a_high,a_upper_bound,b,b_low,b_high,b_upper_bound,ratio";

enum verdict {
    SAME,
    UNSURE,
    DIFFERENT,
};

/* Without figures it is of the ports, or else of a form that one table lacks. */
struct difference {
    const struct row *rows[2];
    const char *what;
    const struct figure *figures[2];
    const struct pair *pair; /* A's, if the figures are of a pair */
};

struct differences {
    struct difference *items;
    size_t count;
    const struct row *rows[2]; /* that are being compared */
    enum verdict verdict;      /* the strongest for them */
};

static bool lies_below(const struct figure *a, const struct figure *b)
{
    return figure_high(a) * (1 + RUN_TO_RUN) < figure_low(b);
}

static bool values_agree(const struct figure *a, const struct figure *b)
{
    return fabs(a->value - b->value) <= 2 * RUN_TO_RUN * fmax(a->value, b->value);
}

static enum verdict judge_figures(const struct figure *a, const struct figure *b)
{
    if (isnan(a->value) || isnan(b->value) ||
        (values_agree(a, b) && !lies_below(a, b) && !lies_below(b, a)))
        return SAME;
    /* An upper bound proves that a time is shorter than another, and never that it is longer. */
    bool is_proven = (lies_below(a, b) && !b->upper_bound) || (lies_below(b, a) && !a->upper_bound);
    return is_proven && figure_is_trusted(a) && figure_is_trusted(b) ? DIFFERENT : UNSURE;
}

static enum verdict judge_ports(const struct ports *a, const struct ports *b)
{
    if (!a->name || !b->name || a->name == b->name)
        return SAME;
    return ports_are_trusted(a) && ports_are_trusted(b) ? DIFFERENT : UNSURE;
}

/* Returns whether it was a difference, and so was listed. */
static bool compare(struct differences *list, const char *what, const struct figure *a,
                    const struct figure *b, const struct pair *pair)
{
    const struct row **rows = list->rows;
    enum verdict verdict = a ? judge_figures(a, b) : judge_ports(&rows[0]->ports, &rows[1]->ports);
    list->verdict = verdict > list->verdict ? verdict : list->verdict;
    if (verdict == DIFFERENT)
        *APPEND(list->items, list->count) =
            (struct difference){{rows[0], rows[1]}, what, {a, b}, pair};
    return verdict == DIFFERENT;
}

static enum verdict compare_rows(struct differences *list, const struct row *a, const struct row *b)
{
    *list = (struct differences){
        list->items, list->count, {a, b}, a->state == b->state ? SAME : UNSURE};
    bool lists_latency = compare(list, "latency", &a->latency, &b->latency, NULL);
    for (size_t i = 0; i < a->pair_count; i++) {
        const struct pair *pair = &a->pairs[i], *other = row_find_pair(b, pair);
        /* Pairs that only repeat the form's latency add nothing to it. */
        if (other && !(lists_latency && values_agree(&pair->cycles, &a->latency) &&
                       values_agree(&other->cycles, &b->latency)))
            compare(list, intern_printf("latency %s->%s", pair->from, pair->to), &pair->cycles,
                    &other->cycles, pair);
    }
    compare(list, "inverse_throughput", &a->throughput, &b->throughput, NULL);
    compare(list, "uops", &a->uops, &b->uops, NULL);
    compare(list, "ports", NULL, NULL, NULL);
    return list->verdict;
}

/* NAN where there is none. */
static double ratio_of(const struct difference *item)
{
    const struct figure *a = item->figures[0], *b = item->figures[1];
    return a && b && a->value > 0 ? b->value / a->value : NAN;
}

static json_t *side_to_json(const struct difference *item, int side)
{
    const struct row *row = item->rows[side];
    const struct figure *figure = item->figures[side];
    if (!row || !item->rows[!side])
        return json_string(row ? "present" : "absent");
    if (item->pair)
        return pair_to_json(row_find_pair(row, item->pair));
    return figure ? figure_to_json(figure, figure != &row->uops) : ports_to_json(&row->ports);
}

static json_t *to_json(const void *items, size_t index)
{
    const struct difference *item = (const struct difference *)items + index;
    const struct row *row = item->rows[!item->rows[0]];
    return json_pack("{ss ss ss so so so?}", "form", row->form, "extension", row->extension, "what",
                     item->what, "a", side_to_json(item, 0), "b", side_to_json(item, 1), "ratio",
                     isnan(ratio_of(item)) ? NULL : json_figure(ratio_of(item)));
}

static void to_cells(const void *items, size_t index, struct text_line *line)
{
    const struct difference *item = (const struct difference *)items + index;
    line_add_text(line, item->rows[0]->form);
    line_add_text(line, item->what);
    for (int side = 0; side < 2; side++) {
        if (item->figures[side])
            line_add_figure(line, item->figures[side]);
        else
            line_add_ports(line, &item->rows[side]->ports);
    }
    line_add_figure(line, &(struct figure){ratio_of(item), .quality = QUALITY_TRUSTED});
}

static void describe_side(struct view *view, int side, const char *path, const struct rows *table)
{
    AUTO_JSON json_t *hosts = rows_name_hosts(table);
    AUTO_FREE char *names = joined(hosts, NULL, "; ");
    view_add_sentence(view, "%c is %s%s%s", 'A' + side, path, *names ? ": " : "", names);
}

static void add_lone_forms(struct view *view, struct differences *list, const struct rows tables[2],
                           int side)
{
    AUTO_BUFFER struct buffer names = {0};
    size_t count = 0;
    for (size_t i = 0; i < tables[side].count; i++) {
        const struct row *row = &tables[side].items[i];
        if (table_find(&tables[!side], row->form))
            continue;
        *APPEND(list->items, list->count) =
            (struct difference){{side ? NULL : row, side ? row : NULL}, .what = "form"};
        if (count++ < MOST_NAMED)
            buffer_printf(&names, "%s%s", names.size ? "; " : "", row->form);
    }
    view->count_in_summary += count;
    if (count)
        view_add_sentence(view, "%zu only in %c: %s%s", count, 'A' + side, buffer_text(&names),
                          count > MOST_NAMED ? "; ..." : "");
}

enum exit_status diff_write(const struct rows tables[2], char *const names[2],
                            enum view_format format, const char *path)
{
    AUTO_VIEW struct view view = {
        "What differs",      headings, json_array(), .to_json = to_json, .csv_header = CSV_HEADER,
        .to_cells = to_cells};
    struct differences list = {0};
    size_t counts[DIFFERENT + 1] = {0};
    for (size_t i = 0; i < tables[0].count; i++) {
        const struct row *a = &tables[0].items[i], *b = table_find(&tables[1], a->form);
        if (b)
            counts[compare_rows(&list, a, b)]++;
    }
    for (int side = 0; side < 2; side++)
        describe_side(&view, side, names[side], &tables[side]);
    view_add_sentence(&view, "%zu in both: %zu different, %zu the same, %zu too uncertain to tell",
                      counts[SAME] + counts[UNSURE] + counts[DIFFERENT], counts[DIFFERENT],
                      counts[SAME], counts[UNSURE]);
    for (int side = 0; side < 2; side++)
        add_lone_forms(&view, &list, tables, side);
    view.items = list.items;
    view.count = list.count;
    enum exit_status status = view_write(&view, format, path);
    free(list.items);
    return status;
}
