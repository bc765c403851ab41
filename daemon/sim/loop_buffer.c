/* Replays a short loop as fast as the renamer takes it, wherever its bytes lie. */
#include "sim/stages.h"

static void cycle(struct stage *stage, struct machine *machine)
{
    for (struct flight *each; (each = stage_peek(stage, machine)); stage->passed++) {
        each->delivered = machine->now;
        machine_publish(machine, EVENT_DELIVERED, each, 0);
    }
}

const struct stage_type loop_buffer_stage = {"loop_buffer", sizeof(struct stage), FRONT_END_QUEUE,
                                             cycle};
