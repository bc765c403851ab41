#include "predict/limit.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "predict/report.h"

enum {
    MOST_NAMES = 4
};

/* A unit or the dispatch that is this busy leaves nothing else to blame. */
static const double SATURATED = 0.9;
/* An instruction that does not fit in a cycle's dispatch waits, which can waste up to half. */
static const double HALF_USED = 0.5;
/* Of all cycles; fewer stalls than this are not a limit. */
static const double FREQUENT = 0.05;
/* Larger queues must gain this much to count as the limit. */
static const double CLEAR_GAIN = 0.95;

/* Takes the names over. */
static json_t *finding(const char *kind, json_t *names, const char *cause)
{
    return json_pack("{ss so so}", "kind", kind, "names", names, "sentence",
                     json_sprintf("The likely limit is %s.", cause));
}

static void list_names(struct buffer *text, const json_t *names)
{
    size_t count = json_array_size(names), shown = count > MOST_NAMES ? MOST_NAMES - 1 : count;
    for (size_t i = 0; i < shown; i++)
        buffer_printf(text, "%s%s",
                      !i              ? ""
                      : i + 1 < count ? ", "
                                      : " and ",
                      json_string_value(json_array_get(names, i)));
    if (shown < count)
        buffer_printf(text, " and %zu more", count - shown);
}

/* Takes the name over. */
static void add_once(json_t *names, json_t *name)
{
    size_t i = 0;
    while (i < json_array_size(names) && !json_equal(json_array_get(names, i), name))
        i++;
    if (i == json_array_size(names))
        json_array_append(names, name);
    json_decref(name);
}

static double highest_pressure(const struct block *block)
{
    double highest = 0;
    const char *unit;
    json_t *cycles;
    json_object_foreach (json_object_get(block->report, "pressure"), unit, cycles)
        highest = fmax(highest, json_number_value(cycles));
    return highest;
}

static json_t *port_limit(const struct block *block)
{
    double highest = highest_pressure(block);
    json_t *names = json_array(), *cycles;
    const char *unit;
    json_object_foreach (json_object_get(block->report, "pressure"), unit, cycles)
        if (json_number_value(cycles) >= SATURATED * highest)
            add_once(names, json_stringn(unit, strcspn(unit, ".")));
    AUTO_BUFFER struct buffer cause = {0};
    bool is_one = json_array_size(names) == 1;
    buffer_printf(&cause, "%s", is_one ? "a port: " : "the ports: ");
    list_names(&cause, names);
    buffer_printf(&cause, " %s busy %.0f%% of the time", is_one ? "is" : "are",
                  fmin(100, 100 * highest / block->cycles));
    return finding("port", names, cause.data);
}

static double uops_of(const struct block *block)
{
    return report_total(block->report, "uops") / report_total(block->report, "passes");
}

static double dispatch_cycles(const struct block *block)
{
    return uops_of(block) / report_total(block->report, "dispatch_width");
}

static json_t *front_end_limit(const struct block *block)
{
    AUTO_FREE char *cause = xasprintf(
        "the front end: it dispatches at most %g uops a cycle%s, and a pass has %g",
        report_total(block->report, "dispatch_width"),
        dispatch_cycles(block) < SATURATED * block->cycles ? ", in whole instructions" : "",
        uops_of(block));
    return finding("front_end", json_array(), cause);
}

static double stall_share(const struct block *block, const char *name)
{
    return json_number_value(json_object_get(json_object_get(block->longest, "stalls"), name)) /
           report_total(block->longest, "cycles");
}

/* Of NULL-ended names of stalls. */
static const char *commonest_stall(const struct block *block, const char *const *names)
{
    const char *commonest = *names;
    for (; *names; names++)
        if (stall_share(block, *names) > stall_share(block, commonest))
            commonest = *names;
    return commonest;
}

static json_t *queue_limit(const struct block *block, const char *name)
{
    AUTO_FREE char *words = xstrdup(strcmp(name, "registers") == 0 ? "register file" : name);
    if (strchr(words, '_'))
        *strchr(words, '_') = ' ';
    AUTO_FREE char *cause = xasprintf("a queue: the %s is full %.0f%% of the time", words,
                                      100 * stall_share(block, name));
    return finding("queue", json_pack("[s]", name), cause);
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* In the first passes the queues have room. An instruction that already starts at the final pace,
 * and waits longer each time, is on a chain or behind one. */
static bool is_held_up(const struct block *block, size_t instruction)
{
    const json_t *timeline = json_object_get(block->unbounded, "timeline");
    size_t count = json_array_size(block->listing), passes = json_array_size(timeline) / count;
    if (passes < 2)
        return false;
    size_t from = passes > 2; /* the first pass can wait for less than the others */
    const json_t *first = json_array_get(timeline, instruction);
    const json_t *early = json_array_get(timeline, from * count + instruction);
    const json_t *last = json_array_get(timeline, (passes - 1) * count + instruction);
    double pace =
        (number_at(last, "issued") - number_at(early, "issued")) / (double)(passes - 1 - from);
    return pace >= SATURATED * block->cycles &&
           number_at(last, "issued") - number_at(last, "dispatched") >
               number_at(first, "issued") - number_at(first, "dispatched");
}

static size_t instruction_of(const json_t *step)
{
    return json_integer_value(json_object_get(step, "instruction"));
}

/* Finds the steps of the critical chain that lead, by values alone, from an instruction back to
 * itself. */
static bool find_circle(const json_t *chain, size_t *from, size_t *end)
{
    for (*end = json_array_size(chain); *end > 1; --*end) {
        for (*from = *end - 1;
             *from > 0 &&
             strcmp(json_text(json_array_get(chain, *from), "waits_for", ""), "resource") != 0;
             --*from)
            if (instruction_of(json_array_get(chain, *from - 1)) ==
                instruction_of(json_array_get(chain, *end - 1)))
                return true;
    }
    return false;
}

static void add_mnemonic(json_t *mnemonics, const struct block *block, size_t instruction)
{
    const char *text = json_text(json_array_get(block->listing, instruction), "text", "");
    size_t length = strcspn(text, " ");
    if (text[length] && (text_starts_with(text, "rep") || text_starts_with(text, "lock ")))
        length += 1 + strcspn(text + length + 1, " ");
    add_once(mnemonics, json_stringn(text, length));
}

static json_t *circle_limit(const struct block *block, const json_t *chain, size_t from, size_t end)
{
    json_t *carriers = json_array();
    AUTO_JSON json_t *mnemonics = json_array();
    for (size_t i = from; i < end; i++) {
        add_mnemonic(mnemonics, block, instruction_of(json_array_get(chain, i)));
        add_once(carriers, json_string(json_text(json_array_get(chain, i), "name", "memory")));
    }
    AUTO_BUFFER struct buffer cause = {0};
    buffer_printf(&cause, "a dependency chain through ");
    list_names(&cause, carriers);
    buffer_printf(&cause, " (");
    list_names(&cause, mnemonics);
    buffer_printf(&cause, ")");
    return finding("dependency", carriers, cause.data);
}

/* NULL if no chain sets the pace. */
static json_t *chain_limit(const struct block *block)
{
    const json_t *chain = json_object_get(json_object_get(block->report, "bottleneck"), "chain");
    size_t from, end;
    /* A chain can be too slow for the timeline to show a second pass. */
    bool is_unseen = json_array_size(json_object_get(block->unbounded, "timeline")) <
                     2 * json_array_size(block->listing);
    if (find_circle(chain, &from, &end) &&
        (is_unseen || is_held_up(block, instruction_of(json_array_get(chain, from)))))
        return circle_limit(block, chain, from, end);
    AUTO_JSON json_t *mnemonics = json_array();
    for (size_t i = 0; i < json_array_size(block->listing); i++)
        if (is_held_up(block, i))
            add_mnemonic(mnemonics, block, i);
    AUTO_BUFFER struct buffer cause = {0};
    buffer_printf(&cause, "a dependency chain from pass to pass, which holds up ");
    list_names(&cause, mnemonics);
    return json_array_size(mnemonics) ? finding("dependency", json_array(), cause.data) : NULL;
}

/* For code that no chain holds up. */
static json_t *stall_limit(const struct block *block)
{
    const json_t *percent =
        json_object_get(json_object_get(block->report, "bottleneck"), "percent");
    const char *stall =
        commonest_stall(block, (const char *[]){"reorder_buffer", "registers", "scheduler", NULL});
    bool stalls = stall_share(block, stall) > FREQUENT;
    /* An in-order CPU has no reorder buffer, and stalls for a register's value, not for a free one.
     */
    if (stalls && json_is_null(json_object_get(block->report, "retire")))
        return finding("dependency", json_array(),
                       "a dependency chain, which this in-order CPU waits for");
    if (number_at(percent, "resources") > fmax(number_at(percent, "dependencies"), 100 * FREQUENT))
        return port_limit(block);
    if (stalls)
        return queue_limit(block, stall);
    if (number_at(percent, "backend") < 100 * FREQUENT &&
        dispatch_cycles(block) >= HALF_USED * block->cycles)
        return front_end_limit(block);
    return json_pack("{ss s[] ss}", "kind", "unclear", "names", "sentence",
                     "There is no single limit.");
}

bool limit_needs_unbounded_run(const struct block *block)
{
    return fmax(highest_pressure(block), dispatch_cycles(block)) < SATURATED * block->cycles;
}

json_t *limit_view(const struct block *block)
{
    if (!limit_needs_unbounded_run(block))
        return (highest_pressure(block) >= dispatch_cycles(block) ? port_limit
                                                                  : front_end_limit)(block);
    if (report_total(block->unbounded, "cycles") <
        CLEAR_GAIN * report_total(block->report, "cycles"))
        return queue_limit(
            block, commonest_stall(block, (const char *[]){"load_queue", "store_queue", NULL}));
    json_t *limit = chain_limit(block);
    return limit ? limit : stall_limit(block);
}
