/* The dependencies between steps: who waits for whom, and when each becomes ready. */
#pragma once

#include "sim/machine.h"

void step_start(struct machine *machine, struct flight *each, enum step_kind kind);

/* The step cannot issue until `delay` cycles after the value is there. `kind` says how it comes. */
void step_wait_for(struct machine *machine, int32_t id, struct value value, int32_t delay,
                   uint8_t kind);

/* Once it has been told all that it waits for. */
void step_arm(struct machine *machine, int32_t id);

/* Wakes those that wait for it. */
void step_finish(struct machine *machine, int32_t id, int32_t done);

/* Marks the steps that become ready in this cycle. */
void steps_wake(struct machine *machine);

/* The same value, in a form that stays right once its step has left the machine. */
struct value value_settled(const struct machine *machine, struct value value);
