/* What one simulated run of some code shows. A number that the simulator does not give is NAN, and
 * such a name is empty. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

struct name {
    char text[64];
};

struct totals {
    double passes, instructions, cycles, uops, dispatch_width;
    double uops_per_cycle, instructions_per_cycle, block_throughput;
};

enum stall {
    STALL_REGISTERS,
    STALL_REORDER_BUFFER,
    STALL_SCHEDULER,
    STALL_LOAD_QUEUE,
    STALL_STORE_QUEUE,
    STALL_GROUP,
    STALL_OTHER,
    STALL_KINDS,
};

/* What an instruction holds from its dispatch on. */
enum queue_kind {
    QUEUE_REORDER_BUFFER,
    QUEUE_SCHEDULER,
    QUEUE_VECTOR_SCHEDULER,
    QUEUE_LOADS,
    QUEUE_STORES,
    QUEUE_INTEGER_REGISTERS,
    QUEUE_VECTOR_REGISTERS,
    QUEUE_KINDS,
};

static inline enum stall stall_of_queue(enum queue_kind kind)
{
    static const enum stall stalls[QUEUE_KINDS] = {
        STALL_REORDER_BUFFER, STALL_SCHEDULER, STALL_SCHEDULER, STALL_LOAD_QUEUE,
        STALL_STORE_QUEUE,    STALL_REGISTERS, STALL_REGISTERS};
    return stalls[kind];
}

/* One of several units of a resource has `.0`, `.1` and so on after its name. */
struct unit_use {
    struct name name;
    double amount;
};

struct instruction_use {
    double uops, latency, throughput;
    bool may_load, may_store, has_side_effects;
    double *pressure; /* cycles per pass on each of the simulation's units */
    bool has_waits;
    double queued, ready, retiring; /* the mean cycles that it waited in each state */
};

struct occupancy {
    struct name name;
    double average, most, size;
};

struct occupancies {
    struct occupancy *items;
    size_t count;
};

/* The cycles in which there were 0, 1, 2... */
struct histogram {
    bool is_known;
    double *cycles;
    size_t count;
};

struct register_file {
    struct name name;
    double size, created, most;
    double move_candidates, moves_eliminated, moves_of_zero, most_moves_in_a_cycle;
};

enum wait {
    WAIT_NONE,
    WAIT_REGISTER,
    WAIT_MEMORY,
    WAIT_RESOURCE,
};

struct chain_step {
    size_t instruction;
    int pass;
    enum wait waits_for;
    struct name name;
    double percent;
};

/* Percentages of all cycles, and the critical chain. */
struct bottleneck {
    bool is_known;
    double backend, resources, dependencies, registers, memory;
    struct unit_use *units;
    size_t unit_count;
    struct chain_step *chain;
    size_t chain_length;
};

/* The cycles at which one instruction of one pass reached each stage. */
struct timeline_row {
    double pass, instruction, dispatched, issued, executed, retired;
    double delivered; /* by the front end; only where the simulation has one */
};

struct front_end {
    const char *source; /* NULL where the simulator has no front end */
    double starved;     /* cycles in which the renamer ran out of instructions */
    struct histogram delivered;
};

/* What uopd's simulator saw of causes that may limit the code. */
struct limit_evidence {
    double stall_shares[QUEUE_KINDS];
    double commit_wait; /* the mean cycles from retiring to leaving the store queue */
    bool has_forwarding, has_failed_forwarding, chain_has_load;
};

struct simulation {
    struct totals totals;
    double stalls[STALL_KINDS]; /* in cycles */
    struct unit_use *units;     /* cycles per pass */
    size_t unit_count;
    struct instruction_use *instructions;
    size_t instruction_count;
    struct bottleneck bottleneck;
    struct occupancies buffers;
    struct occupancy reorder_buffer; /* an in-order core has no size */
    struct histogram dispatched, issued, retired;
    double registers_created, most_registers;
    struct register_file *register_files;
    size_t register_file_count;
    bool has_timeline;
    struct timeline_row *timeline;
    size_t timeline_length;
    struct front_end front_end;
    struct limit_evidence evidence;
};

static inline double simulation_uops_per_pass(const struct simulation *simulation)
{
    return simulation->totals.uops / simulation->totals.passes;
}

/* Leaves it empty. */
void simulation_free(struct simulation *simulation);
#define AUTO_SIMULATION __attribute__((cleanup(simulation_free)))
