/* A relocatable object to a dynamically linked ET_EXEC at MODULE_ADDRESS, by a confined ld. It has
 * no entry point, and a function that nothing defines stays an undefined dynamic symbol. */
#pragma once

#include "compile/step.h"

struct linking {
    const void *object;
    size_t size;
    int state_folder, interrupt;
};

void link_executable(const struct linking *linking, struct product *product);
