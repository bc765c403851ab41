/* Which measuring cores a request may run on. On a hybrid CPU they are all of one type. */
#pragma once

#include "service/service.h"

/* The first core of the best type that measures. It speaks for the host. */
const struct measuring_core *core_choice_default(const struct service *service);

/* The core that is named, or else the first of the type, which is the default one for
 * CORE_TYPE_UNIFORM. Fails with "invalid_field" if no such core measures. */
const struct measuring_core *core_choice_find(const struct service *service, int number,
                                              enum core_type type, struct error *error);

/* Whether figures from the two may stand side by side. */
bool core_choice_are_alike(const struct measuring_core *a, const struct measuring_core *b);

/* Tells each core's pool of slots which items it takes, once every worker has greeted. */
void core_choice_assign_types(struct service *service);
