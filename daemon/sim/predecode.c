/* Finds the ends of the instructions in one aligned window of bytes in each cycle. */
#include "sim/stages.h"

struct predecode {
    struct stage stage;
    int32_t resumes;
};

static void cycle(struct stage *stage, struct machine *machine)
{
    struct predecode *predecode = (struct predecode *)stage;
    if (machine->now < predecode->resumes)
        return;
    unsigned bytes = machine_count(machine, FETCH_BYTES),
             width = machine_count(machine, PREDECODE_WIDTH), count = 0, stall = 0;
    uint64_t window = 0;
    for (const struct flight *each;
         (each = stage_peek(stage, machine)) && (!width || count < width);) {
        uint64_t own = bytes ? (each->address + each->instruction->usage->length - 1) / bytes : 0;
        if (count++ && own != window)
            break;
        window = own;
        stall += each->instruction->usage->changes_length;
        stage->passed++;
        if (each->instruction->is_taken)
            break;
    }
    predecode->resumes =
        machine->now + 1 + (int32_t)(stall * machine_count(machine, LENGTH_PREFIX_CYCLES));
}

const struct stage_type predecode_stage = {"predecode", sizeof(struct predecode), FRONT_END_QUEUE,
                                           cycle};
