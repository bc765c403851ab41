#include "predict/trace.h"

#include <math.h>
#include <string.h>

#include "arch/code.h"
#include "base/memory.h"
#include "snippet/source.h"

enum {
    MAX_TRACE_LENGTH = 2048,
    MAX_CALL_DEPTH = 64,
    NO_STEP = -1,
};

/* A path that is taken this seldom changes a figure by less than a prediction's tolerance. */
static const double NEGLIGIBLE_SHARE = 0.01;

/* An instruction that ran. */
struct step {
    json_t *entry;
    int64_t offset;
    struct reach reach;
    int next, taken; /* the steps after it and at its target */
    unsigned count, left;
};

struct steps {
    struct step items[MAX_TRACE_LENGTH];
    int count;
    unsigned total; /* of their counts */
};

static double executed_of(const json_t *entry)
{
    return json_number_value(json_object_get(entry, "executed"));
}

/* Its target is relative to the instruction. */
static struct reach reach_of(const json_t *entry)
{
    AUTO_BUFFER struct buffer bytes = {0};
    struct error error;
    if (!source_read_hex(json_text(entry, "hex", ""), &bytes, &error))
        return (struct reach){.length = 1, .flow = FLOW_UNKNOWN};
    return arch_reach((struct code){(const uint8_t *)bytes.data, .size = bytes.size}, 0);
}

bool trace_is_needed(const json_t *measurement)
{
    bool is_needed = strcmp(json_text(measurement, "repetition", ""), "native") == 0;
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(measurement, "listing"), i, entry) {
        if (!json_is_number(json_object_get(entry, "executed")))
            return false;
        is_needed |= executed_of(entry) != 1;
    }
    return is_needed;
}

static bool read_steps(struct steps *steps, const json_t *listing, struct error *error)
{
    size_t i;
    json_t *entry;
    json_array_foreach (listing, i, entry) {
        double executed = executed_of(entry), count = round(executed);
        if (fabs(executed - count) > NEGLIGIBLE_SHARE)
            return error_set_at(error, "no_single_path",
                                (int)json_integer_value(json_object_get(entry, "line")),
                                "`%s` ran %.2f times on average, so the path varies with the data, "
                                "and the model can follow only one path",
                                json_text(entry, "text", ""), executed);
        if (steps->total + count > MAX_TRACE_LENGTH)
            return error_set(error, "model_limit",
                             "over %d instructions run each time, which is too many to simulate; "
                             "choose an inner loop, or give a smaller size",
                             MAX_TRACE_LENGTH);
        if (count < 1)
            continue;
        steps->total += (unsigned)count;
        steps->items[steps->count++] =
            (struct step){entry, json_integer_value(json_object_get(entry, "offset")),
                          reach_of(entry), .count = (unsigned)count};
    }
    return true;
}

static int step_at(const struct steps *steps, int64_t offset)
{
    for (int i = 0; i < steps->count; i++)
        if (steps->items[i].offset == offset)
            return i;
    return NO_STEP;
}

static void link_steps(struct steps *steps)
{
    for (struct step *step = steps->items; step < steps->items + steps->count; step++) {
        enum flow flow = step->reach.flow;
        bool has_target = flow == FLOW_CONDITIONAL || flow == FLOW_JUMP || flow == FLOW_CALL;
        step->next = step_at(steps, step->offset + (int64_t)step->reach.length);
        step->taken = has_target ? step_at(steps, step->offset + step->reach.target) : NO_STEP;
    }
}

static bool is_due(const struct steps *steps, int number)
{
    return number != NO_STEP && steps->items[number].left;
}

/* A branch back that has more runs to make closes an inner loop. */
static int follow_branch(const struct steps *steps, const struct step *step)
{
    if (step->reach.flow == FLOW_JUMP)
        return step->taken;
    bool repeats = step->left && step->reach.target <= 0 && is_due(steps, step->taken);
    return repeats || !is_due(steps, step->next) ? step->taken : step->next;
}

/* Returns whether the path from `number` runs each step as often as it really ran. */
static bool walk(struct steps *steps, int number, json_t *trace)
{
    int returns[MAX_CALL_DEPTH], depth = 0;
    for (int i = 0; i < steps->count; i++)
        steps->items[i].left = steps->items[i].count;
    json_array_clear(trace);
    while (is_due(steps, number) && depth < MAX_CALL_DEPTH) {
        struct step *step = &steps->items[number];
        step->left--;
        json_array_append(trace, step->entry);
        if (step->reach.flow == FLOW_CALL) {
            returns[depth++] = step->next;
            number = step->taken;
        } else if (step->reach.flow == FLOW_RETURN) {
            number = depth ? returns[--depth] : NO_STEP;
        } else {
            number = step->reach.is_indirect ? NO_STEP : follow_branch(steps, step);
        }
    }
    return json_array_size(trace) == steps->total;
}

json_t *trace_from_listing(const json_t *listing, struct error *error)
{
    AUTO_FREE struct steps *steps = xcalloc(1, sizeof *steps);
    if (!read_steps(steps, listing, error))
        return NULL;
    link_steps(steps);
    /* A listing is in order of address, so a pass may start anywhere in it. */
    AUTO_JSON json_t *trace = json_array();
    for (int start = 0; start < steps->count; start++)
        if (walk(steps, start, trace))
            return json_deep_copy(trace);
    error_set(error, "no_single_path",
              "the order in which the instructions ran cannot be told from their counts, as with "
              "a jump table or loops inside loops; choose an innermost loop, or mark a region");
    return NULL;
}

bool trace_drop_calls(json_t *trace)
{
    size_t length = json_array_size(trace);
    for (size_t i = length; i-- > 0;)
        if (reach_of(json_array_get(trace, i)).flow == FLOW_CALL)
            json_array_remove(trace, i);
    return json_array_size(trace) < length;
}
