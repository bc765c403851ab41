/* The machine code of a native run. */
#pragma once

#include "loop/native.h"

/* Both replace the native's code. `shift` moves the module from the start of a page. */
void native_build_timed(struct native *native, uint32_t shift);
void native_build_counted(struct native *native);

/* Completes a plan's input with that code, which it borrows. */
void native_fill_plan_input(const struct native *native, struct plan_input *input);
