/* Calling the user's function with its arguments. */
#pragma once

#include <stdbool.h>

#include "measure/call_plan.h"

extern volatile enum call_stage calls_stage;

/* Links and constructs the file. Returns false if nothing defines the function. */
bool calls_prepare(void);
uint64_t calls_function(void);

void calls_make_first(struct call_result *result);

/* Returns the ticks that so many calls take, back to back. */
uint64_t calls_time(uint64_t count);

/* Fills the regions in the mask anew or, with the same work and the same effect on the caches,
 * leaves them as they are. */
void calls_renew(uint32_t regions, bool is_fresh);
