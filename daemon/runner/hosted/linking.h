/* The runner's half of loading a user's file: mapping it, and binding it to the host's libraries.
 */
#pragma once

#include <stdbool.h>

#include "measure/call_plan.h"

/* Returns 0, or the address that could not be mapped. */
uint64_t linking_map(void);

/* Makes the bindings, which runs the file's IFUNC resolvers. */
void linking_bind(void);
void linking_construct(void);

/* The address that a binding stands for; 0 if nothing defines its symbol. */
uint64_t linking_resolve(const struct binding *binding);

/* Whether the address lies in the file's code. */
bool linking_holds_code(uint64_t address);

/* The host's symbol around an address or, failing that, its library; or else an empty text. */
void linking_name(uint64_t address, char name[SYMBOL_BYTES]);

/* Narrows a range to the segment that holds `address`. Returns false if none does but the
 * runner's own. */
bool linking_clip(uint64_t address, uint64_t *start, uint64_t *end);
