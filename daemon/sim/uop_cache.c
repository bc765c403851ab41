/* Delivers one entry in a cycle. An entry ends at a taken branch, and at the end of a window of
 * code unless it can go on into the next. Either way, only one new window is looked up in a cycle.
 */
#include "sim/stages.h"

struct uop_cache {
    struct stage stage;
    uint64_t window; /* of the last instruction; 0 after a taken branch */
};

static void cycle(struct stage *stage, struct machine *machine)
{
    struct uop_cache *cache = (struct uop_cache *)stage;
    unsigned width = machine_count(machine, UOP_CACHE_WIDTH), count = 0;
    unsigned bytes = machine_count(machine, UOP_CACHE_WINDOW);
    /* A core that follows two branches in a cycle reads two entries. */
    unsigned entries =
        machine->parameters[TAKEN_BRANCH_CYCLES] > 0 && machine->parameters[TAKEN_BRANCH_CYCLES] < 1
            ? 2
            : 1;
    unsigned windows = 0;
    for (struct flight *each; entries && (each = stage_peek(stage, machine));) {
        uint64_t own = bytes ? (each->address + each->instruction->usage->length - 1) / bytes : 1;
        windows +=
            own != cache->window || (!windows && !machine->parameters[UOP_CACHE_JOINS_WINDOWS]);
        if (windows > 1 || (width && count + (each->slots > 0) > width))
            break;
        count += each->slots > 0;
        cache->window = own;
        each->delivered = machine->now;
        machine_publish(machine, EVENT_DELIVERED, each, 0);
        stage->passed++;
        if (each->instruction->is_taken) {
            cache->window = windows = 0;
            entries--;
        }
    }
}

const struct stage_type uop_cache_stage = {"uop_cache", sizeof(struct uop_cache), FRONT_END_QUEUE,
                                           cycle};
