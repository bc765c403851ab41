/* The schedulers and the ports. In each cycle the oldest uops that are ready go first, each to the
 * least used of its ports that are free. */
#include <math.h>
#include <sys/param.h>

#include "sim/stages.h"
#include "sim/steps.h"

enum {
    /* Code with more has its further serial units share these. */
    MAX_UNITS = 64
};

struct issue {
    struct stage stage;
    uint32_t busy_ports;
    uint32_t settled_ports; /* busy, with a uop that has nowhere else to go */
    struct grant {
        const struct flight *flight;
        uint32_t ports; /* that its uop can use */
    } grants[MAX_MODEL_PORTS];
    uint32_t uses[MAX_MODEL_PORTS];
    double units_free[MAX_UNITS]; /* from these cycles on */
};

static unsigned least_used(const struct issue *issue, uint32_t ports)
{
    unsigned best = __builtin_ctz(ports);
    for (uint32_t rest = ports & (ports - 1); rest; rest &= rest - 1)
        if (issue->uses[__builtin_ctz(rest)] < issue->uses[best])
            best = __builtin_ctz(rest);
    return best;
}

/* Moves a uop of this cycle from one of the ports to another that it can use, and gives the first.
 */
static uint32_t vacate(struct issue *issue, uint32_t ports)
{
    for (; ports; ports &= ports - 1) {
        struct grant grant = issue->grants[__builtin_ctz(ports)];
        if (grant.ports & ~issue->busy_ports) {
            unsigned other = least_used(issue, grant.ports & ~issue->busy_ports);
            issue->grants[other] = grant;
            issue->busy_ports |= 1U << other;
            return ports & -ports;
        }
    }
    return 0;
}

static bool take_port(struct issue *issue, const struct flight *each, uint32_t ports)
{
    uint32_t free_ports = ports & ~issue->busy_ports;
    if (!free_ports && (!(ports & ~issue->settled_ports) || !(free_ports = vacate(issue, ports)))) {
        issue->settled_ports |= ports;
        return !ports;
    }
    unsigned port = least_used(issue, free_ports);
    issue->busy_ports |= 1U << port;
    issue->grants[port] = (struct grant){each, ports};
    return true;
}

static void announce(struct issue *issue, const struct machine *machine)
{
    for (uint32_t rest = issue->busy_ports; rest; rest &= rest - 1) {
        unsigned port = __builtin_ctz(rest);
        issue->uses[port]++;
        machine_publish(machine, EVENT_ISSUED, issue->grants[port].flight, port);
    }
    issue->busy_ports = issue->settled_ports = 0;
}

/* Of the step's next uop. */
static uint32_t ports_of(const struct machine *machine, const struct flight *each,
                         enum step_kind kind)
{
    const struct sim_instruction *instruction = each->instruction;
    if (kind != STEP_COMPUTE)
        return kind == STEP_LOAD ? instruction->load_ports : instruction->store_ports;
    unsigned uop = each->steps[kind].issued_uops;
    uint32_t ports = instruction->uop_ports[uop];
    return ports && machine->parameters[BINDS_PORTS] ? 1U << each->ports[uop] : ports;
}

/* Returns whether all of the step's uops have now issued. */
static bool issue_uops(struct issue *issue, struct machine *machine, struct flight *each,
                       enum step_kind kind)
{
    const struct sim_instruction *instruction = each->instruction;
    struct step *step = &each->steps[kind];
    bool needs_unit =
        kind == STEP_COMPUTE && instruction->unit != NO_UNIT && step->issued == NOT_YET;
    double *unit = needs_unit ? &issue->units_free[instruction->unit % MAX_UNITS] : NULL;
    if (unit && *unit >= machine->now + 1)
        return false;
    unsigned count = kind == STEP_COMPUTE ? instruction->uop_count : 1U + step->extra_uops;
    while (step->issued_uops < count && take_port(issue, each, ports_of(machine, each, kind)))
        step->issued_uops++;
    if (step->issued == NOT_YET && (step->issued_uops || !count)) {
        step->issued = machine->now;
        if (unit)
            *unit =
                fmax(*unit, machine->now) +
                fmax(instruction->unit_cycles -
                         each->access.spared_bytes * machine->parameters[DIVISION_CYCLES_PER_BYTE],
                     instruction->unit_cycles / 4);
    }
    return step->issued_uops == count;
}

/* A latency counts from the first uop, and ends no sooner than a cycle after the last. */
static void finish(struct machine *machine, struct flight *each, enum step_kind kind)
{
    const struct sim_instruction *instruction = each->instruction;
    const struct step *step = &each->steps[kind];
    bool gives_outputs = kind == STEP_COMPUTE || (kind == STEP_LOAD && !instruction->computes);
    int32_t delay = gives_outputs ? (int32_t)instruction->longest_delay : 0;
    int32_t done = MAX(step->issued + step->latency, machine->now + 1 - MAX(delay, 1));
    bool is_vector = kind == STEP_COMPUTE && instruction->usage->is_vector &&
                     machine->sizes[QUEUE_VECTOR_SCHEDULER];
    machine_release(
        machine, is_vector ? QUEUE_VECTOR_SCHEDULER : QUEUE_SCHEDULER,
        kind == STEP_COMPUTE ? instruction->scheduled_uops : 1,
        machine_count(machine, is_vector ? VECTOR_RELEASE_CYCLES : SCHEDULER_RELEASE_CYCLES));
    each->finished = MAX(each->finished, MAX(done + delay, machine->now + 1));
    each->unfinished_steps--;
    step_finish(machine, step_id(each, kind), done);
}

static void cycle(struct stage *stage, struct machine *machine)
{
    struct issue *issue = (struct issue *)stage;
    stage->passed = stage->previous->passed;
    steps_wake(machine);
    uint32_t word_count = (machine->flight_mask + 1) * STEP_KINDS / 64, blocked = 0;
    for (uint32_t i = machine->completed * STEP_KINDS / 64; blocked < machine->ready_count; i++) {
        uint64_t *word = &machine->ready[i & (word_count - 1)], seen = 0;
        /* A step may make a younger one ready at once. */
        for (uint64_t rest; (rest = *word & ~seen);) {
            unsigned bit = __builtin_ctzll(rest);
            struct flight *each = machine_flight(machine, (i * 64 + bit) / STEP_KINDS);
            seen |= 1ULL << bit;
            if (issue_uops(issue, machine, each, bit % STEP_KINDS)) {
                *word &= ~(1ULL << bit);
                machine->ready_count--;
                finish(machine, each, bit % STEP_KINDS);
            } else {
                blocked++;
            }
        }
    }
    announce(issue, machine);
}

const struct stage_type issue_stage = {"issue", sizeof(struct issue), .cycle = cycle};
