/* For a core that frees a load's entry before it retires: some cycles after that load and all
 * earlier ones have their data. */
#include "sim/stages.h"

static void cycle(struct stage *stage, struct machine *machine)
{
    for (const struct flight *each; (each = stage_peek(stage, machine)); stage->passed++) {
        if (!each->instruction->loads)
            continue;
        int32_t done = each->steps[STEP_LOAD].done;
        if (done == NOT_YET || done > machine->now)
            break;
        machine_release(machine, QUEUE_LOADS, 1, machine_count(machine, LOAD_RELEASE_CYCLES));
    }
}

const struct stage_type load_queue_stage = {"load_queue", sizeof(struct stage), .cycle = cycle};
