/* The registers and memory that a native run starts with, from what a dry run was given. */
#pragma once

#include "loop/native.h"

/* As arch_choose_state, for the code of some blocks. `more` may be NULL. */
void native_analyse(const struct native *native, const bool *more, struct code setup,
                    struct initial_state *state);

/* Sets the native's state and scratch words. */
void native_choose_state(struct native *native, struct code setup);

/* The general registers whose first values matter, as a mask. */
uint32_t native_input_registers(const struct native *native);

/* What must be stored before a run. Some is relevant: it decides a branch or an address. */
unsigned native_list_fields(const struct native *native, bool only_relevant,
                            struct assignment fields[MAX_INPUTS]);
