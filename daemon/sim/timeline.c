/* The listener that notes when each instruction of the first passes reaches each stage. */
#include <stdlib.h>

#include "base/memory.h"
#include "sim/statistics.h"

enum {
    MOST_ROWS = 4096
};

struct timeline {
    struct listener listener;
    unsigned passes;
    struct timeline_row *rows;
    size_t count;
    double *ready; /* for each row */
};

/* An instruction with no uop is done as it is dispatched. */
static const struct step *first_step(const struct flight *each)
{
    const struct sim_instruction *instruction = each->instruction;
    return instruction->loads      ? &each->steps[STEP_LOAD]
           : instruction->computes ? &each->steps[STEP_COMPUTE]
           : instruction->stores   ? &each->steps[STEP_STORE]
                                   : NULL;
}

static void hear(struct listener *listener, const struct machine *machine, enum event_kind kind,
                 const struct flight *each, unsigned detail)
{
    (void)kind, (void)detail;
    struct timeline *self = (struct timeline *)listener;
    if (each->pass >= self->passes || self->count == MOST_ROWS)
        return;
    const struct step *step = first_step(each);
    size_t count = self->count;
    *APPEND(self->ready, count) = step ? step->ready : each->dispatched;
    *APPEND(self->rows, self->count) = (struct timeline_row){
        each->pass,       (double)(each->instruction - machine->code->instructions),
        each->dispatched, step ? step->issued : each->dispatched,
        each->finished,   each->retired,
        each->delivered};
}

struct listener *timeline_listen(unsigned passes)
{
    struct timeline *self = xcalloc(1, sizeof *self);
    *self = (struct timeline){{1U << EVENT_RETIRED, .hear = hear}, .passes = passes};
    return &self->listener;
}

void timeline_finish(struct listener *listener, struct simulation *simulation)
{
    AUTO_FREE struct timeline *self = (struct timeline *)listener;
    AUTO_FREE double *ready = self->ready;
    simulation->has_timeline = self->passes;
    simulation->timeline = self->rows;
    simulation->timeline_length = self->count;
    for (size_t i = 0; i < self->count; i++) {
        const struct timeline_row *row = &self->rows[i];
        struct instruction_use *use = &simulation->instructions[(size_t)row->instruction];
        use->has_waits = true;
        use->queued += (row->issued - row->dispatched - use->queued) / (row->pass + 1);
        use->ready += (row->issued - ready[i] - use->ready) / (row->pass + 1);
        use->retiring += (row->retired - row->executed - 1 - use->retiring) / (row->pass + 1);
    }
}
