/* Takes finished instructions out of the reorder buffer, in order. Timing does not show how many a
 * core can take in a cycle, since that is never fewer than it renames. */
#include "sim/stages.h"

static void cycle(struct stage *stage, struct machine *machine)
{
    bool frees_loads = !machine->parameters[LOAD_RELEASE_CYCLES];
    for (struct flight *each; (each = stage_peek(stage, machine)); stage->passed++) {
        if (each->unfinished_steps || each->finished >= machine->now)
            break;
        machine->occupancy[QUEUE_REORDER_BUFFER] -= each->slots;
        const uint8_t *entries = each->instruction->entries;
        machine->occupancy[QUEUE_LOADS] -= frees_loads ? entries[QUEUE_LOADS] : 0;
        machine->occupancy[QUEUE_INTEGER_REGISTERS] -= entries[QUEUE_INTEGER_REGISTERS];
        machine->occupancy[QUEUE_VECTOR_REGISTERS] -= entries[QUEUE_VECTOR_REGISTERS];
        each->retired = machine->now;
        machine_publish(machine, EVENT_RETIRED, each, 0);
    }
}

const struct stage_type retire_stage = {"retire", sizeof(struct stage), .cycle = cycle};
