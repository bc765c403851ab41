/* Each decoder takes one instruction, or a fused pair, in a cycle. */
#include "sim/stages.h"

static void cycle(struct stage *stage, struct machine *machine)
{
    unsigned decoders = machine_count(machine, DECODERS), count = 0;
    for (struct flight *each; (each = stage_peek(stage, machine));) {
        count += !each->instruction->is_fused;
        if (decoders && count > decoders)
            break;
        each->delivered = machine->now;
        machine_publish(machine, EVENT_DELIVERED, each, 0);
        stage->passed++;
        if (each->instruction->is_taken)
            break;
    }
}

const struct stage_type decode_stage = {"decode", sizeof(struct stage), FRONT_END_QUEUE, cycle};
