#include "predict/trace.h"

#include <math.h>

#include "arch/code.h"
#include "base/memory.h"

enum {
    MAX_TRACE_LENGTH = 2048,
    MAX_CALL_DEPTH = 64,
    NO_STEP = -1,
};

/* A path that is taken this seldom changes a figure by less than a prediction's tolerance. */
static const double NEGLIGIBLE_SHARE = 0.01;

/* An instruction that ran. */
struct step {
    const struct listed_instruction *listed;
    struct reach reach; /* its target is relative to the instruction */
    int next, taken;    /* the steps after it and at its target */
    unsigned count, left;
};

struct steps {
    struct step items[MAX_TRACE_LENGTH];
    int count;
    unsigned total; /* of their counts */
};

bool trace_is_needed(const struct listing *listing, bool ran_natively)
{
    bool is_needed = ran_natively;
    for (size_t i = 0; i < listing->count; i++) {
        if (isnan(listing->items[i].executed))
            return false;
        is_needed |= listing->items[i].executed != 1;
    }
    return is_needed;
}

static bool read_steps(struct steps *steps, const struct listing *listing, struct error *error)
{
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed_instruction *listed = &listing->items[i];
        double count = round(listed->executed);
        if (fabs(listed->executed - count) > NEGLIGIBLE_SHARE)
            return error_set_at(error, "no_single_path", listed->line,
                                "`%s` ran %.2f times on average, so the path varies with the data, "
                                "and the model can follow only one path",
                                listed->text, listed->executed);
        if (steps->total + count > MAX_TRACE_LENGTH)
            return error_set(error, "model_limit",
                             "over %d instructions run each time, which is too many to simulate; "
                             "choose an inner loop, or give a smaller size",
                             MAX_TRACE_LENGTH);
        if (count < 1)
            continue;
        steps->total += (unsigned)count;
        steps->items[steps->count++] = (struct step){
            listed, arch_reach((struct code){listed->bytes, .size = listed->length}, 0),
            .count = (unsigned)count};
    }
    return true;
}

static int step_at(const struct steps *steps, int64_t offset)
{
    for (int i = 0; i < steps->count; i++)
        if (steps->items[i].listed->offset == offset)
            return i;
    return NO_STEP;
}

static void link_steps(struct steps *steps)
{
    for (struct step *step = steps->items; step < steps->items + steps->count; step++) {
        enum flow flow = step->reach.flow;
        bool has_target = flow == FLOW_CONDITIONAL || flow == FLOW_JUMP || flow == FLOW_CALL;
        step->next = step_at(steps, step->listed->offset + (int64_t)step->reach.length);
        step->taken =
            has_target ? step_at(steps, step->listed->offset + step->reach.target) : NO_STEP;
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
static bool walk(struct steps *steps, int number, bool keeps_calls, struct listing *trace)
{
    int returns[MAX_CALL_DEPTH], depth = 0;
    for (int i = 0; i < steps->count; i++)
        steps->items[i].left = steps->items[i].count;
    listing_free(trace);
    unsigned walked = 0;
    while (is_due(steps, number) && depth < MAX_CALL_DEPTH) {
        struct step *step = &steps->items[number];
        step->left--;
        walked++;
        if (step->reach.flow != FLOW_CALL || keeps_calls)
            listing_add(trace, step->listed);
        if (step->reach.flow == FLOW_CALL) {
            returns[depth++] = step->next;
            number = step->taken;
        } else if (step->reach.flow == FLOW_RETURN) {
            number = depth ? returns[--depth] : NO_STEP;
        } else {
            number = step->reach.is_indirect ? NO_STEP : follow_branch(steps, step);
        }
    }
    return walked == steps->total;
}

bool trace_from_listing(const struct listing *listing, bool keeps_calls, struct listing *trace,
                        struct notes *warnings, struct error *error)
{
    AUTO_FREE struct steps *steps = xcalloc(1, sizeof *steps);
    if (!read_steps(steps, listing, error))
        return false;
    link_steps(steps);
    /* A listing is in order of address, so a pass may start anywhere in it. */
    for (int start = 0; start < steps->count; start++) {
        if (!walk(steps, start, keeps_calls, trace))
            continue;
        if (trace->count < steps->total)
            notes_add(warnings, "calls_left_out",
                      "the model runs the code that is called, but has no cost for a call itself");
        return true;
    }
    return error_set(
        error, "no_single_path",
        "the order in which the instructions ran cannot be told from their counts, as with "
        "a jump table or loops inside loops; choose an innermost loop, or mark a region");
}
