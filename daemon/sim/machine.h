/* What the stages share: the instructions in flight, and the interfaces of stages and listeners.
 *
 * Instructions pass the stages in order, so a stage has only a count of those that have passed it.
 * It takes them from the stage before, while the next has room. */
#pragma once

#include "sim/accesses.h"
#include "sim/code.h"
#include "sim/simulation.h"

enum {
    NOT_YET = -1,
    NO_STEP = -1,
    /* In place of a register's number, for a value that comes through memory. */
    THROUGH_MEMORY = TRACKED_REGISTERS,
    FROM_OWN_STEP,
    WHEEL_CYCLES = LONGEST_RELEASE + 1,
};

/* The parts of an instruction that wait for something. */
enum step_kind {
    STEP_LOAD,
    STEP_COMPUTE,
    STEP_STORE,
    STEP_COMMIT, /* of the store to the cache; it has no uop */
    STEP_KINDS,
};

/* Its id is its instruction's sequence number times STEP_KINDS, plus its kind. */
struct step {
    int32_t ready, issued, done; /* cycles; the last two are NOT_YET at first */
    int32_t latency;             /* from its issue until it is done */
    int32_t first_waiter;        /* an edge, or NOT_YET */
    int32_t next_in_wheel;
    int32_t cause;      /* the step whose value came last, or NO_STEP */
    uint8_t cause_kind; /* that value's register, or one of the two that stand in for one */
    uint8_t waits, issued_uops;
    uint8_t extra_uops;
};

/* It is there `delay` cycles after the step is done, or with NO_STEP in the cycle `delay`. */
struct value {
    int32_t step, delay;
};

/* One run of one instruction. */
struct flight {
    const struct sim_instruction *instruction;
    uint32_t sequence, pass;
    uint64_t address;
    uint32_t slots;
    int32_t delivered, dispatched, finished, retired;
    uint8_t unfinished_steps;
    bool is_forwarded, is_renamed; /* its load */
    bool has_reader;               /* its store is forwarded to a load that is no update */
    uint8_t ports[MAX_CLASS_UOPS]; /* of its computing uops, if the core binds them */
    bool is_queued;                /* it waits for a place in the vector scheduler */
    struct value stored;
    struct value addresses[MAX_ADDRESS_REGISTERS];
    struct access access;
    struct step steps[STEP_KINDS];
};

/* The parameters are in the same order as the queues. */
#define QUEUE_PARAMETER(kind) ((enum model_parameter)(REORDER_BUFFER + (kind)))

enum event_kind {
    EVENT_DELIVERED, /* to the renamer */
    EVENT_DISPATCHED,
    EVENT_STALLED, /* the detail is the queue that is full */
    EVENT_STARVED, /* the renamer had a slot, and no instruction */
    EVENT_ISSUED,  /* one uop; the detail is its port */
    EVENT_RETIRED,
    EVENT_COMPLETED, /* it has left the last stage */
    EVENT_CYCLE_ENDED,
};

struct machine;

struct listener {
    unsigned kinds; /* a bit for each that it hears */
    void (*hear)(struct listener *, const struct machine *, enum event_kind, const struct flight *,
                 unsigned detail);
    struct listener *next;
};

struct stage {
    const struct stage_type *type;
    const struct stage *previous, *next; /* NULL at the ends */
    uint32_t passed;
};

struct stage_type {
    const char *name;
    size_t size;      /* of its state, which starts with a struct stage and is zero at first */
    unsigned waiting; /* the instructions that may wait for it; 0 for any number */
    void (*cycle)(struct stage *, struct machine *);
};

struct edge {
    int32_t next, waiter, delay;
    uint8_t kind; /* as a step's `cause_kind` */
};

struct machine {
    const struct sim_code *code;
    const double *parameters;
    int32_t now;
    struct flight *flights;
    uint32_t flight_mask; /* from a sequence number to its place */
    uint32_t completed;
    uint32_t occupancy[QUEUE_KINDS], sizes[QUEUE_KINDS];
    uint16_t releases[WHEEL_CYCLES][QUEUE_KINDS + 1]; /* entries that become free, by cycle */
    struct listener *listeners;
    unsigned heard_kinds;

    /* Steps whose values are all known wait in the wheel until they are ready. */
    struct edge *edges;
    int32_t edge_count, edge_capacity, free_edge;
    int32_t wheel[WHEEL_CYCLES];
    uint64_t *ready; /* a bit for each step of each flight */
    uint32_t ready_count;
};

static inline struct flight *machine_flight(const struct machine *machine, uint32_t sequence)
{
    return &machine->flights[sequence & machine->flight_mask];
}

static inline struct step *machine_step(const struct machine *machine, int32_t id)
{
    return &machine_flight(machine, (uint32_t)id / STEP_KINDS)->steps[(uint32_t)id % STEP_KINDS];
}

static inline int32_t step_id(const struct flight *each, enum step_kind kind)
{
    return (int32_t)(each->sequence * STEP_KINDS + kind);
}

static inline unsigned machine_count(const struct machine *machine, enum model_parameter parameter)
{
    return (unsigned)machine->parameters[parameter];
}

/* Frees entries of a queue, now or so many cycles later. */
static inline void machine_release(struct machine *machine, enum queue_kind kind, unsigned entries,
                                   unsigned cycles)
{
    if (cycles)
        machine->releases[(machine->now + cycles) % WHEEL_CYCLES][kind] += entries;
    else
        machine->occupancy[kind] -= entries;
}

static inline void machine_publish(const struct machine *machine, enum event_kind kind,
                                   const struct flight *each, unsigned detail)
{
    if (!(machine->heard_kinds >> kind & 1))
        return;
    for (struct listener *listener = machine->listeners; listener; listener = listener->next)
        if (listener->kinds >> kind & 1)
            listener->hear(listener, machine, kind, each, detail);
}

static inline bool stage_has_room(const struct stage *stage)
{
    const struct stage *next = stage->next;
    return !next || !next->type->waiting || stage->passed - next->passed < next->type->waiting;
}

/* The next instruction that the stage could pass on, or NULL. */
static inline struct flight *stage_peek(const struct stage *stage, const struct machine *machine)
{
    return stage->passed != stage->previous->passed && stage_has_room(stage)
               ? machine_flight(machine, stage->passed)
               : NULL;
}
