/* Which measuring cores a request may run on. On a hybrid CPU they are all of one type. */
#pragma once

#include "service/service.h"

/* The first core of the best type that measures. It speaks for the host. */
const struct measurer *core_choice_default(const struct service *service);

/* The core that is named, or else the first of the type, which is the default one for
 * CORE_TYPE_UNIFORM. Fails with "invalid_field" if no such core measures. */
const struct measurer *core_choice_find(const struct service *service, int core,
                                        enum core_type type, struct error *error);

/* Whether figures from the two may stand side by side. */
bool core_choice_are_alike(const struct measurer *a, const struct measurer *b);

/* Tells each core's slot which items it takes, once every worker has greeted. */
void core_choice_assign_slots(struct service *service);
