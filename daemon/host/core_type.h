/* The type of an Arm core, which only the other cores of its machine can tell. */
#pragma once

#include "arch/identity.h"

/* Ranks the machine's designs of core by the capacity that the kernel gives them. The third and any
 * after it are low-power. A machine with one design, or with no MIDR in `sysfs`, is uniform. */
enum core_type core_type_from_sysfs(const char *sysfs, int core);
