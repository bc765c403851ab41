/* What can be learnt of a form without any other: its throughput, slots, latencies and idioms. */
#include <math.h>

#include "base/memory.h"
#include "learn/form_latencies.h"

/* Breaking a dependency takes slots, and leaving it takes time, so neither extreme need be best. */
static const unsigned BREAK_PERIODS[] = {1, 4};
static const double CLEAR_GAIN = 0.97;
/* The front end sometimes loses part of a slot, and never gains one. */
static const double ENOUGH_FOR_A_SLOT = 0.6;
/* Of the usual throughput: an idiom that is this much faster has no uop. */
static const double FASTER_THAN_PORTS = 0.9;

static double time_copy(struct learner *learner, const struct experiment *experiment,
                        unsigned reading)
{
    return learner_time(learner, experiment, reading) / experiment->copies;
}

static bool is_near_whole(double number)
{
    return fabs(number - round(number)) < 0.03 * round(number);
}

/* Most are whole or the inverse of a whole number, and any other gets a second reading. */
static double time_copies(struct learner *learner, const struct experiment *copies)
{
    double cycles = time_copy(learner, copies, 0);
    if (isnan(cycles) || is_near_whole(cycles) || is_near_whole(1 / cycles))
        return cycles;
    return fmin(cycles, time_copy(learner, copies, 1));
}

static void time_throughput(struct learner *learner, struct learnt_form *form)
{
    AUTO_EXPERIMENT struct experiment plain;
    arch_form_copies(form->facts.name, 0, &plain);
    form->is_pure = !plain.has_others && !plain.has_dependency;
    form->throughput = time_copies(learner, &plain);
    for (size_t i = 0; plain.has_dependency && i < COUNT_OF(BREAK_PERIODS); i++) {
        AUTO_EXPERIMENT struct experiment broken;
        arch_form_copies(form->facts.name, BREAK_PERIODS[i], &broken);
        double cycles = time_copy(learner, &broken, 0);
        if (cycles < CLEAR_GAIN * form->throughput) {
            form->throughput = cycles;
            form->break_period = BREAK_PERIODS[i];
        }
    }
}

/* Among enough fillers, only the width sets the pace. Other instructions count as one slot each. */
static double count_slots(struct learner *learner, const struct learnt_form *form,
                          struct padding padding, unsigned reading)
{
    AUTO_EXPERIMENT struct experiment padded;
    double cover = fmax(form->throughput, form->own_latency / 6);
    padding.fillers = (unsigned)ceil((1.25 * cover + 0.5) / learner->slot_cycles);
    padding.uses_nops = learner->fills_with_nops;
    if (!arch_form_padded(form->facts.name, padding, &padded))
        return NAN;
    struct code code = {(const uint8_t *)padded.code.data, .size = padded.code.size};
    double others = -(double)padded.copies;
    for (size_t offset = 0; offset < code.size; offset += arch_reach(code, offset).length)
        others++;
    return (learner_time(learner, &padded, reading) / learner->slot_cycles - others) /
           padded.copies;
}

static void learn_slots(struct learner *learner, struct learnt_form *form)
{
    double most = form->throughput / learner->slot_cycles, slots = 1;
    if (form->throughput > SLOWEST_WITH_SLOTS)
        form->class.is_uncertain = true;
    else if (most > 1 + ENOUGH_FOR_A_SLOT)
        slots = count_slots(learner, form, (struct padding){0}, 0);
    if (slots > 1 + ENOUGH_FOR_A_SLOT / 2 && fabs(slots - round(slots)) > 0.15)
        slots = fmin(slots, count_slots(learner, form, (struct padding){0}, 1));
    form->class.slots = (unsigned)fmax(fmin(slots, most) + 1 - ENOUGH_FOR_A_SLOT, 1);
}

void learn_form_rate(struct learner *learner, struct learnt_form *form)
{
    time_throughput(learner, form);
    if (form->throughput > 0)
        learn_slots(learner, form);
}

/* One of the two branches is not taken. */
static bool fuses_with_branch(struct learner *learner, const struct learnt_form *form)
{
    const struct form_facts *facts = &form->facts;
    if (!facts->writes_flags || facts->vector_bits || facts->stores || form->class.slots > 1 ||
        form_class_longest_latency(&form->class) > 1 || form->throughput > 1)
        return false;
    return count_slots(learner, form, (struct padding){.branch = BRANCH_IF_ZERO}, 0) < 0.5 ||
           count_slots(learner, form, (struct padding){.branch = BRANCH_UNLESS_ZERO}, 0) < 0.5;
}

static void learn_idioms(struct learner *learner, struct learnt_form *form)
{
    AUTO_EXPERIMENT struct experiment moves, same;
    bool is_move = arch_form_moves_back_and_forth(form->facts.name, &moves);
    bool has_same = arch_form_on_one_register(form->facts.name, &same);
    if (is_move && form->class.slots == 1 && time_copy(learner, &moves, 0) < SHORTEST_EXECUTED)
        form_class_eliminate(&form->class);
    if (!has_same || form->throughput > SHORTEST_EXECUTED ||
        (is_move && !form->class.is_eliminated))
        return;
    double cycles = time_copy(learner, &same, 0);
    if (form->class.is_eliminated && is_move && cycles >= SHORTEST_EXECUTED)
        form->same = SAME_IS_EXECUTED;
    else if (!form->class.is_eliminated && cycles < SHORTEST_EXECUTED)
        form->same = form->is_pure && cycles < fmax(FASTER_THAN_PORTS * form->throughput,
                                                    learner->slot_cycles / FASTER_THAN_PORTS)
                         ? SAME_IS_FREE
                         : SAME_IS_INDEPENDENT;
}

void learn_form_costs(struct learner *learner, struct learnt_form *form)
{
    unsigned doubts = learner->doubts;
    form->class = (struct form_class){1, .load_set = NO_SET, .store_set = NO_SET};
    time_throughput(learner, form);
    if (!(form->throughput > 0))
        return;
    learn_latencies(learner, form);
    learn_slots(learner, form);
    learn_idioms(learner, form);
    form->class.fuses = fuses_with_branch(learner, form);
    form->class.is_uncertain |= learner->doubts > doubts + 1 || form->facts.value_dependent;
}
