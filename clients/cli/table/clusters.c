/* The member that resembles the most others founds a class with them, and so on for those that are
 * left. Unlike rounding, this splits no crowd at a boundary; unlike linking neighbours, it cannot
 * lead from one speed to another by small steps. A k-d tree counts a crowd without visiting it. */
#include "table/clusters.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const double ALIKE_SHARE = 0.05;

struct node {
    double low[TRAIT_COUNT], high[TRAIT_COUNT];
    size_t unclassed;
    struct node *halves[2];
    struct class_member *member; /* of a leaf */
};

/* A member that may found a class. */
struct candidate {
    struct class_member *member;
    struct node *tree; /* of its kind */
    size_t likes;      /* when it was last counted; they only ever fall */
};

static bool are_alike(double x, double y, double slack)
{
    double gap = fabs(x - y);
    return gap <= slack || gap <= ALIKE_SHARE * x || gap <= ALIKE_SHARE * y;
}

static int by_trait(const void *first, const void *second, void *trait)
{
    const struct class_member *a = *(void *const *)first, *b = *(void *const *)second;
    if (a->kind != b->kind)
        return (uintptr_t)a->kind < (uintptr_t)b->kind ? -1 : 1;
    double x = a->traits[*(size_t *)trait], y = b->traits[*(size_t *)trait];
    return (x > y) - (x < y);
}

/* Fills 2 * count - 1 nodes. Each splits its members at the trait in which they are least alike. */
static struct node *build(struct node *node, void **members, size_t count, const double *slack)
{
    *node = (struct node){.unclassed = count, .member = count == 1 ? *members : NULL};
    size_t widest = 0;
    double widest_spread = 0;
    for (size_t trait = 0; trait < TRAIT_COUNT; trait++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            low = fmin(low, ((struct class_member *)members[i])->traits[trait]);
            high = fmax(high, ((struct class_member *)members[i])->traits[trait]);
        }
        node->low[trait] = low;
        node->high[trait] = high;
        double spread = (high - low) / fmax(slack[trait], ALIKE_SHARE * low);
        widest = spread > widest_spread ? trait : widest;
        widest_spread = fmax(spread, widest_spread);
    }
    if (count > 1) {
        size_t half = count / 2;
        qsort_r(members, count, sizeof *members, by_trait, &widest);
        node->halves[0] = build(node + 1, members, half, slack);
        node->halves[1] = build(node + 2 * half, members + half, count - half, slack);
    }
    return node;
}

/* Counts the unclassed members that resemble the traits, and gives them the class unless it is 0.
 */
static size_t gather(struct node *node, const double *traits, const double *slack, size_t class)
{
    bool all_alike = true;
    for (size_t i = 0; i < TRAIT_COUNT && node->unclassed; i++) {
        bool low_alike = are_alike(traits[i], node->low[i], slack[i]);
        bool high_alike = are_alike(traits[i], node->high[i], slack[i]);
        if ((traits[i] <= node->low[i] && !low_alike) ||
            (traits[i] >= node->high[i] && !high_alike))
            return 0;
        all_alike &= low_alike && high_alike;
    }
    if (!node->unclassed || (all_alike && !class))
        return node->unclassed;
    if (node->member)
        node->member->class = class;
    size_t count = node->member ? 1
                                : gather(node->halves[0], traits, slack, class) +
                                      gather(node->halves[1], traits, slack, class);
    node->unclassed -= class ? count : 0;
    return count;
}

/* Builds a tree for each kind in `nodes`. The caller frees the candidates. */
static struct candidate *list_candidates(struct class_member *members, size_t count,
                                         const double *slack, struct node *nodes)
{
    struct candidate *candidates = xcalloc(count + 1, sizeof *candidates);
    AUTO_FREE void **sorted = xcalloc(count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &members[i];
    qsort_r(sorted, count, sizeof *sorted, by_trait, &(size_t){0});
    for (size_t start = 0, end = 0; start < count; start = end) {
        const char *kind = ((struct class_member *)sorted[start])->kind;
        for (struct class_member *member; end < count && (member = sorted[end])->kind == kind;
             end++)
            candidates[member - members] = (struct candidate){member, nodes + 2 * start, SIZE_MAX};
        build(nodes + 2 * start, sorted + start, end - start, slack);
    }
    return candidates;
}

size_t clusters_classify(struct class_member *members, size_t count,
                         const double slack[TRAIT_COUNT])
{
    AUTO_FREE struct node *nodes = xcalloc(2 * count + 1, sizeof *nodes);
    AUTO_FREE struct candidate *candidates = list_candidates(members, count, slack, nodes);
    size_t classes = 0;
    /* Each sweep counts those again that had the most likes, and drops the classed. */
    for (size_t most = SIZE_MAX; count;) {
        size_t kept = 0, next_most = 0;
        for (struct candidate *each = candidates; each < candidates + count; each++) {
            if (each->likes == most && !each->member->class)
                each->likes = gather(each->tree, each->member->traits, slack, 0);
            if (each->likes == most && !each->member->class)
                gather(each->tree, each->member->traits, slack, ++classes);
            if (!each->member->class) {
                next_most = each->likes > next_most ? each->likes : next_most;
                candidates[kept++] = *each;
            }
        }
        count = kept;
        most = next_most;
    }
    return classes;
}

static bool is_trusted(const struct row *row)
{
    return row->state == STATE_DONE && row->quality == QUALITY_TRUSTED;
}

/* The longest latency of any pair sets a form that loads apart from one that does not. */
static struct class_member member_of(const struct row *row)
{
    static const double absent = -1; /* which fmax prefers to NAN */
    double longest = absent;
    for (size_t i = 0; i < row->pair_count; i++)
        longest = fmax(longest, row->pairs[i].cycles.value);
    return (struct class_member){{fmax(row->latency.value, absent), longest,
                                  fmax(row->throughput.value, absent),
                                  fmax(row->uops.value, absent)},
                                 .kind = row->ports.name};
}

static int by_class(const void *first, const void *second)
{
    const struct row *a = first, *b = second;
    return a->class == b->class ? strcmp(a->form, b->form) : a->class < b->class ? -1 : 1;
}

void clusters_add(struct rows *table, struct view *view)
{
    static const double slack[TRAIT_COUNT] = {0.3, 0.5, 0.01, 0.3};
    AUTO_FREE struct class_member *members = xcalloc(table->count + 1, sizeof *members);
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++)
        if (is_trusted(&table->items[i]))
            members[count++] = member_of(&table->items[i]);
    size_t classes = clusters_classify(members, count, slack);
    for (size_t i = 0, member = 0; i < table->count; i++)
        if (is_trusted(&table->items[i]))
            table->items[i].class = members[member++].class;
    if (table->count)
        qsort(table->items, table->count, sizeof *table->items, by_class);
    view->title = "Scheduling classes";
    view_add_sentence(view, "%zu class%s, of the %zu trusted", classes, classes == 1 ? "" : "es",
                      count);
}
