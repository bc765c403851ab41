#include "views/limit_view.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "views/simulation_view.h"

enum {
    MOST_NAMES = 4
};

static void list_names(struct buffer *text, struct names names)
{
    size_t shown = names.count > MOST_NAMES ? MOST_NAMES - 1 : names.count;
    for (size_t i = 0; i < shown; i++) {
        const char *joint = i + 1 < names.count ? ", " : " and ";
        buffer_printf(text, "%s%s", i ? joint : "", names.items[i].text);
    }
    if (shown < names.count)
        buffer_printf(text, " and %zu more", names.count - shown);
}

static void describe_ports(struct buffer *text, const struct limit *limit)
{
    bool is_one = limit->names.count == 1;
    /* In uopd's models, a unit that only one class uses has the name of a form. */
    if (is_one && strchr(limit->names.items->text, ' ')) {
        buffer_printf(text, "the throughput of %s", limit->names.items->text);
        return;
    }
    buffer_printf(text, "%s", is_one ? "a port: " : "the ports: ");
    list_names(text, limit->names);
    buffer_printf(text, " %s busy %.0f%% of the time", is_one ? "is" : "are", 100 * limit->share);
}

static void describe_chain(struct buffer *text, const struct limit *limit)
{
    buffer_printf(text, "a dependency chain");
    if (limit->kind == LIMIT_IN_ORDER) {
        buffer_printf(text, ", which this in-order CPU waits for");
    } else if (limit->kind == LIMIT_HELD_UP) {
        buffer_printf(text, " between iterations, which holds up ");
        list_names(text, limit->mnemonics);
    } else {
        buffer_printf(text, " through ");
        list_names(text, limit->names);
        buffer_printf(text, " (");
        list_names(text, limit->mnemonics);
        buffer_printf(text, ")");
    }
}

static const char *describe_cause(const char *name)
{
    static const char *const causes[][2] = {
        {"decoders", "the front end: the code comes from the decoders, which cannot keep up"},
        {"uop_cache", "the front end: the uop cache delivers one entry in a cycle, and a taken "
                      "branch or the end of a line ends an entry"},
        {"store_commit", "the stores: they reach the cache slowly, since they change lines, cross "
                         "one or are narrow"},
        {"failed_forwarding", "a load that needs more than the last store to its bytes holds, and "
                              "so waits for the cache"},
        {"store_forwarding", "the loads that read what has just been stored"}};
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (strcmp(name, causes[i][0]) == 0)
            return causes[i][1];
    return "the front end: it follows only so many taken branches in a cycle";
}

static void describe(struct buffer *text, const struct prediction *prediction)
{
    static const char *const queues[STALL_KINDS] = {"register file", "reorder buffer", "scheduler",
                                                    "load queue", "store queue"};
    const struct limit *limit = &prediction->limit;
    const struct simulation *simulation = &prediction->simulation;
    switch (limit->kind) {
    case LIMIT_PORT:
        describe_ports(text, limit);
        break;
    case LIMIT_FRONT_END:
        buffer_printf(
            text,
            "the front end: it dispatches at most %g uops per cycle%s, and an iteration has %g",
            simulation->totals.dispatch_width, limit->wastes_slots ? ", in whole instructions" : "",
            simulation_uops_per_pass(simulation));
        break;
    case LIMIT_QUEUE:
        buffer_printf(text, "a queue: the %s is full %.0f%% of the time", queues[limit->queue],
                      100 * limit->share);
        break;
    case LIMIT_DELIVERY:
    case LIMIT_MEMORY:
        buffer_printf(text, "%s", describe_cause(limit->names.items->text));
        break;
    default:
        describe_chain(text, limit);
    }
}

char *limit_sentence(const struct prediction *prediction)
{
    if (prediction->limit.kind == LIMIT_UNCLEAR)
        return xstrdup("There is no single limit.");
    AUTO_BUFFER struct buffer cause = {0};
    describe(&cause, prediction);
    return xasprintf("The likely limit is %s.", cause.data);
}

json_t *limit_view(const struct prediction *prediction)
{
    static const char *const kinds[] = {"unclear", "port",      "front_end",
                                        "queue",   "front_end", "memory"};
    const struct limit *limit = &prediction->limit;
    json_t *names = json_array();
    for (size_t i = 0; i < limit->names.count; i++)
        json_array_append_new(names, json_string(limit->names.items[i].text));
    if (limit->kind == LIMIT_QUEUE)
        json_array_append_new(names, json_string(stall_names[limit->queue]));
    AUTO_FREE char *sentence = limit_sentence(prediction);
    return json_pack("{ss so ss}", "kind",
                     limit->kind >= LIMIT_CHAIN ? "dependency" : kinds[limit->kind], "names", names,
                     "sentence", sentence);
}
