/* Reading an identity out of MIDR_EL1, apart from the register, so that recordings can stand in. */
#pragma once

#include "arch/identity.h"

void midr_identify(uint64_t midr, struct cpu_identity *identity);

/* Of the SVE registers that a new process gets, or of NEON's on a CPU without them. */
unsigned scalable_vector_bytes(void);
