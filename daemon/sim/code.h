/* Code as the simulator runs it: each instruction with its class, its operands and its uops. */
#pragma once

#include "arch/usage.h"
#include "base/error.h"
#include "model/model.h"
#include "sim/simulation.h"
#include "snippet/requested_state.h"

enum {
    MAX_INPUTS = 8,
    MAX_OUTPUTS = 18,
    MAX_ADDRESS_REGISTERS = 3,
    NO_UNIT = -1,
};

enum code_shape {
    SHAPE_COPIES,   /* a loop of copies, which may be fewer where that is faster */
    SHAPE_UNROLLED, /* a loop of just so many copies */
    SHAPE_STRAIGHT, /* copies in a row, which run once */
    SHAPE_LOOP,     /* one copy, whose last branch leads to its start */
};

/* All of it is borrowed. */
struct code_input {
    struct code code, setup;
    const int64_t *offsets; /* where each instruction lay, if they did not lie in a row */
    enum code_shape shape;
    unsigned copies;    /* unless it is a loop */
    unsigned alignment; /* of a loop: how far into a cache line it starts */
    const struct initial_state *state;
    const struct requested_state *requested; /* may be NULL */
};

/* An input is needed so many cycles before its uops issue, and an output comes so many after. */
struct operand_delay {
    uint8_t number;
    uint32_t cycles;
};

struct sim_instruction {
    const struct form_class *class;
    const struct instruction_usage *usage;
    int64_t offset;
    uint8_t input_count, output_count, address_count, uop_count;
    uint8_t scheduled_uops; /* those that hold an entry of a scheduler */
    bool loads, stores, computes;
    bool is_taken;
    bool is_fused;                                  /* into the instruction before it */
    bool reads_stack_pointer, writes_stack_pointer; /* as an operand that is written out */
    uint8_t kept_flags; /* the group that it leaves alone as it writes the other; or 0 */
    int unit;           /* among the code's serial units */
    float unit_cycles;
    uint32_t load_ports, store_ports;
    uint32_t loaded_delay, stored_delay, longest_delay;
    uint8_t entries[QUEUE_KINDS]; /* besides its slots; a vector scheduler's as if there were one */
    uint8_t addresses[MAX_ADDRESS_REGISTERS];
    struct operand_delay inputs[MAX_INPUTS], outputs[MAX_OUTPUTS];
    uint32_t uop_ports[MAX_CLASS_UOPS];
};

/* Start with {0}. It borrows the model, and what the input points to. */
struct sim_code {
    const struct model *model;
    struct code_input input;
    struct sim_instruction *instructions;
    struct instruction_usage *usages;
    size_t count;
    const struct form_class **units; /* a class that uses each */
    size_t unit_count;
    struct access_trace *accesses; /* NULL unless an instruction needs values */
};

#define AUTO_SIM_CODE __attribute__((cleanup(sim_code_free)))

/* Fails with "unknown_instruction". `culprit`, unless it is NULL, then gets that one's index. Free
 * the code either way. */
bool sim_code_read(struct sim_code *code, const struct model *model, const struct code_input *input,
                   size_t *culprit, struct error *error);
void sim_code_free(struct sim_code *code);

/* NULL if the model lacks its form. */
const struct form_class *sim_find_class(const struct model *model,
                                        const struct instruction_usage *usage);

/* Whether its time depends on an address or a quotient. */
static inline bool sim_needs_values(const struct sim_instruction *instruction)
{
    return instruction->loads || instruction->stores || instruction->class->unit == SERIAL_DIVIDER;
}

/* Of the renamer, without what only the instructions around it decide. */
unsigned sim_slots(const struct sim_instruction *instruction, const double *parameters);

/* Sets the instruction's inputs and outputs. `x87_top` is the physical register that is st0. */
void sim_read_operands(struct sim_instruction *instruction, unsigned x87_top);
