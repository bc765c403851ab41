/* The module of a request's source or object, in which loops are found as they are in assembly. */
#pragma once

#include "engine/measurer.h"

/* Goes before program_prepare, and does nothing for other code. Free the module either way. */
bool compiled_module_build(struct module *module, const struct shared_context *shared,
                           const struct request *request, struct requester requester,
                           struct notes *warnings, struct error *error);
