#include "mapping/groups.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "conf/bounds.h"

struct flattening {
    struct reader *reader;
    const struct draft *draft;
    struct name_group *groups;      /* as in the draft; each has a name once it is begun */
    size_t path[LIMIT_SET_ENTRIES]; /* the groups being flattened, outermost first */
    size_t depth;
};

void group_add_member(struct name_group *group, const char *member)
{
    for (size_t i = 0; i < group->member_count; i++)
        if (strcmp(group->members[i], member) == 0)
            return;
    *APPEND(group->members, group->member_count) = xstrdup(member);
}

static bool closes_cycle(struct flattening *work, size_t index, const struct node *member)
{
    AUTO_BUFFER struct buffer cycle = {0};
    for (size_t i = 0; i < work->depth; i++)
        if (cycle.size || work->path[i] == index)
            buffer_printf(&cycle, "%s -> ", work->groups[work->path[i]].name);
    if (cycle.size)
        reader_fault(work->reader, member, "groups form a cycle: %s%s", cycle.data, member->text);
    return cycle.size;
}

static void report_unknown(struct flattening *work, const struct node *member)
{
    const struct draft *draft = work->draft;
    struct suggestion nearest = {.word = member->text};
    for (size_t i = 0; i < draft->resources.count; i++)
        suggestion_offer(&nearest, draft->resources.items[i].key->text);
    for (size_t i = 0; i < draft->groups.count; i++)
        if (i != work->path[work->depth - 1])
            suggestion_offer(&nearest, draft->groups.items[i].key->text);
    reader_unknown(work->reader, member, "resource or group", &nearest);
}

static void flatten(struct flattening *work, size_t index);

static void add_member(struct flattening *work, struct name_group *group, const struct node *member)
{
    const struct draft *draft = work->draft;
    if (entries_find(draft->resources.items, draft->resources.count, member->text)) {
        group_add_member(group, member->text);
        return;
    }
    const struct entry *inner =
        entries_find(draft->groups.items, draft->groups.count, member->text);
    if (!inner) {
        if (!draft->partial)
            report_unknown(work, member);
        return;
    }
    size_t index = inner - draft->groups.items;
    if (closes_cycle(work, index, member))
        return;
    flatten(work, index);
    for (size_t i = 0; i < work->groups[index].member_count; i++)
        group_add_member(group, work->groups[index].members[i]);
}

static void flatten(struct flattening *work, size_t index)
{
    struct name_group *group = &work->groups[index];
    if (group->name)
        return;
    const struct entry *entry = &work->draft->groups.items[index];
    group->name = xstrdup(entry->key->text);
    work->path[work->depth++] = index;
    for (size_t i = 0, count = read_count(work->reader, entry->value, group->name); i < count;
         i++) {
        const struct node *member = node_item(entry->value, i);
        if (read_kind(work->reader, member, NODE_TEXT, "a member of a group"))
            add_member(work, group, member);
    }
    work->depth--;
}

struct name_group *groups_flatten(struct reader *reader, const struct draft *draft)
{
    struct flattening work = {.reader = reader, .draft = draft};
    work.groups = xcalloc(draft->groups.count, sizeof *work.groups);
    for (size_t i = 0; i < draft->groups.count; i++)
        flatten(&work, i);
    return work.groups;
}

void groups_free(struct name_group *groups, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < groups[i].member_count; j++)
            free(groups[i].members[j]);
        free(groups[i].members);
        free(groups[i].name);
    }
    free(groups);
}
