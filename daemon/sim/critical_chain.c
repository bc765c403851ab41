/* The listener that keeps what each step waited for last, and follows that back from the end. */
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "sim/statistics.h"

struct link {
    int32_t cause;
    uint8_t kind;
    bool is_load;
};

struct critical_chain {
    struct listener listener;
    struct link (*links)[STEP_KINDS]; /* by sequence number */
    size_t count, capacity;
    int32_t latest, latest_cycle; /* the step that finished last */
};

static void hear(struct listener *listener, const struct machine *machine, enum event_kind event,
                 const struct flight *each, unsigned detail)
{
    (void)machine, (void)event, (void)detail;
    struct critical_chain *self = (struct critical_chain *)listener;
    const struct sim_instruction *instruction = each->instruction;
    const bool has_step[STEP_KINDS] = {instruction->loads, instruction->computes,
                                       instruction->stores};
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 1280;
        self->links = xrealloc(self->links, self->capacity * sizeof *self->links);
    }
    struct link *links = self->links[self->count++];
    for (enum step_kind kind = 0; kind < STEP_KINDS; kind++) {
        const struct step *step = &each->steps[kind];
        links[kind] = has_step[kind]
                          ? (struct link){step->cause, step->cause_kind, kind == STEP_LOAD}
                          : (struct link){.cause = NO_STEP};
        if (has_step[kind] && each->finished >= self->latest_cycle) {
            self->latest = step_id(each, kind);
            self->latest_cycle = each->finished;
        }
    }
}

struct listener *critical_chain_listen(void)
{
    struct critical_chain *self = xcalloc(1, sizeof *self);
    *self = (struct critical_chain){{1U << EVENT_RETIRED, .hear = hear}, .latest = NO_STEP};
    return &self->listener;
}

static struct link link_of(const struct critical_chain *self, int32_t id)
{
    return self->links[id / STEP_KINDS][id % STEP_KINDS];
}

/* A step that the chain comes back to in an earlier pass, or NO_STEP. */
static int32_t find_circle(const struct critical_chain *self, size_t places)
{
    AUTO_FREE int32_t *seen = xcalloc(places, sizeof *seen);
    for (int32_t id = self->latest; id != NO_STEP; id = link_of(self, id).cause) {
        if (seen[id % places])
            return seen[id % places] - 1;
        seen[id % places] = id + 1;
    }
    return NO_STEP;
}

static void reverse(struct chain_step *steps, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        struct chain_step held = steps[i];
        steps[i] = steps[count - 1 - i];
        steps[count - 1 - i] = held;
    }
}

/* As llvm-mca's does, the chain starts with the instruction that it ends with, a pass before. */
void critical_chain_finish(struct listener *listener, const struct sim_code *code,
                           struct simulation *simulation)
{
    AUTO_FREE struct critical_chain *self = (struct critical_chain *)listener;
    struct bottleneck *bottleneck = &simulation->bottleneck;
    size_t places = code->count * STEP_KINDS;
    int32_t start = find_circle(self, places);
    for (int32_t id = start; id != NO_STEP; id = link_of(self, id).cause) {
        struct link link = link_of(self, id);
        bool is_end = id != start && id % places == start % places;
        simulation->evidence.chain_has_load |= link.is_load && link.kind != THROUGH_MEMORY;
        if (link.kind == FROM_OWN_STEP && !is_end)
            continue;
        struct chain_step *step = APPEND(bottleneck->chain, bottleneck->chain_length);
        *step = (struct chain_step){id % places / STEP_KINDS,
                                    (int)(id / places) - (int)(start / places), .percent = NAN};
        if (is_end)
            break;
        step->waits_for = link.kind == THROUGH_MEMORY ? WAIT_MEMORY : WAIT_REGISTER;
        if (link.kind != THROUGH_MEMORY)
            snprintf(step->name.text, sizeof step->name, "%s",
                     arch_tracked_register_name(link.kind));
    }
    reverse(bottleneck->chain, bottleneck->chain_length);
    free(self->links);
}
