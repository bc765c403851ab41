/* The form that resembles the most others founds a class with them, and so on for those that are
 * left. Unlike rounding, this splits no crowd at a boundary; unlike linking neighbours, it cannot
 * lead from one speed to another by small steps. */
#include "table/clusters.h"

#include <string.h>

#include "base/memory.h"
#include "table/rows.h"
#include "util/print.h"

enum trait {
    LATENCY,
    LONGEST_LATENCY, /* of any pair, which sets a form that loads apart from one that does not */
    THROUGHPUT,
    UOPS,
};

/* Two values are alike within this share of the larger, or within their trait's slack. */
static const double ALIKE_SHARE = 0.05;
static const double form_slack[TRAIT_COUNT] = {0.3, 0.5, 0.01, 0.3};
static const double ABSENT = -1;

static double trait_of(const json_t *row, const char *key)
{
    const json_t *figure = json_object_get(row, key);
    return json_is_object(figure) ? number_in(figure, "value") : ABSENT;
}

static struct class_member member_of(json_t *row)
{
    struct class_member member = {row,
                                  {[LATENCY] = trait_of(row, "latency"),
                                   [LONGEST_LATENCY] = ABSENT,
                                   [THROUGHPUT] = trait_of(row, "inverse_throughput"),
                                   [UOPS] = trait_of(row, "uops")},
                                  .kind = json_text(json_object_get(row, "ports"), "value", "")};
    size_t i;
    json_t *pair;
    json_array_foreach (json_object_get(row, "latencies"), i, pair) {
        member.traits[LONGEST_LATENCY] =
            fmax(member.traits[LONGEST_LATENCY], number_in(pair, "value"));
    }
    return member;
}

static bool are_alike(const struct class_member *a, const struct class_member *b,
                      const double *slack)
{
    for (size_t trait = 0; trait < TRAIT_COUNT; trait++) {
        double x = a->traits[trait], y = b->traits[trait], gap = fabs(x - y);
        if (gap > slack[trait] && gap > ALIKE_SHARE * x && gap > ALIKE_SHARE * y)
            return false;
    }
    return strcmp(a->kind, b->kind) == 0;
}

static struct class_member *find_founder(struct class_member *members, size_t count)
{
    struct class_member *founder = NULL;
    for (struct class_member *member = members; member < members + count; member++)
        if (!member->class && (!founder || member->likes > founder->likes))
            founder = member;
    return founder;
}

static void enrol(struct class_member *joiner, size_t class, struct class_member *members,
                  size_t count, const double *slack)
{
    joiner->class = class;
    json_object_set_new(joiner->row, "class", json_integer((json_int_t) class));
    for (struct class_member *member = members; member < members + count; member++)
        member->likes -= !member->class && are_alike(member, joiner, slack);
}

size_t clusters_classify(struct class_member *members, size_t count,
                         const double slack[TRAIT_COUNT], json_t *ordered)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            members[i].likes += are_alike(&members[i], &members[j], slack);
    size_t classes = 0;
    for (const struct class_member *founder; (founder = find_founder(members, count));) {
        classes++;
        for (struct class_member *member = members; member < members + count; member++) {
            if (!member->class && are_alike(member, founder, slack)) {
                enrol(member, classes, members, count, slack);
                json_array_append(ordered, member->row);
            }
        }
    }
    return classes;
}

void clusters_add(struct view *view)
{
    AUTO_JSON json_t *rows = view->rows, *others = json_array();
    AUTO_FREE struct class_member *members = NULL;
    size_t count = 0, i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        if (has_text(row, "state", "done") && !is_doubtful(row))
            *APPEND(members, count) = member_of(row);
        else
            json_array_append(others, row);
    }
    view->rows = json_array();
    size_t classes = clusters_classify(members, count, form_slack, view->rows);
    json_array_extend(view->rows, others);
    view->title = "Scheduling classes";
    view_add_sentence(view, "%zu class%s, of the %zu trusted", classes, classes == 1 ? "" : "es",
                      count);
}
