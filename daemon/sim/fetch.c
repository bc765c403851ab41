/* Follows the code's path, as fast as its taken branches are predicted. */
#include <math.h>

#include "sim/stages.h"

struct fetch {
    struct stage stage;
    size_t index;
    uint32_t pass, copy;
    double resumes;
    bool absorbs_nop; /* the last instruction could share its slot with one */
};

static unsigned slots_of(struct fetch *fetch, const struct machine *machine,
                         const struct sim_instruction *instruction)
{
    const struct instruction_usage *usage = instruction->usage;
    unsigned slots = sim_slots(instruction, machine->parameters);
    if (fetch->absorbs_nop && usage->flow == FLOW_PADDING)
        slots = 0;
    fetch->absorbs_nop = machine->parameters[FUSES_NOPS] && slots == 1 && !usage->is_vector &&
                         usage->flow < FLOW_CONDITIONAL;
    return slots;
}

static const struct sim_instruction *take(struct fetch *fetch, struct machine *machine)
{
    const struct sim_code *code = machine->code;
    const struct sim_instruction *instruction = &code->instructions[fetch->index];
    struct flight *each = machine_flight(machine, fetch->stage.passed);
    each->instruction = instruction;
    each->sequence = fetch->stage.passed++;
    each->pass = fetch->pass;
    each->address = code_address(code, fetch->copy, instruction);
    each->slots = slots_of(fetch, machine, instruction);
    each->delivered = machine->now;
    if (++fetch->index == code->count) {
        fetch->index = 0;
        fetch->pass++;
        fetch->copy = fetch->copy + 1 < code_copies(code) ? fetch->copy + 1 : 0;
    }
    return instruction;
}

/* A quarter of the flights stay as they were after they complete, for those that refer to them. */
static bool has_free_flight(const struct fetch *fetch, const struct machine *machine)
{
    return fetch->stage.passed - machine->completed < machine->flight_mask / 4 * 3;
}

static void cycle(struct stage *stage, struct machine *machine)
{
    struct fetch *fetch = (struct fetch *)stage;
    const double *parameters = machine->parameters;
    while (fetch->resumes < machine->now + 1 && stage_has_room(stage) &&
           has_free_flight(fetch, machine)) {
        const struct sim_instruction *instruction = take(fetch, machine);
        if (!instruction->is_taken)
            continue;
        bool returns = instruction->usage->flow == FLOW_RETURN;
        fetch->resumes =
            fmax(fetch->resumes, machine->now) +
            fmax(parameters[TAKEN_BRANCH_CYCLES], returns ? parameters[RETURN_CYCLES] : 0);
    }
}

const struct stage_type fetch_stage = {"fetch", sizeof(struct fetch), .cycle = cycle};
