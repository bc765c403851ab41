/* The slots and the ports of one form, timed beside the blockers of a model that exists. */
#pragma once

#include "learn/learn.h"

/* Of `found` it sets the slots, the uops and whether they are uncertain. The model must have the
 * form. Returns false if it was stopped, or if the form cannot be timed. */
bool learn_one_form(const struct learning *learning, const struct model *model,
                    const struct form_facts *facts, struct form_class *found);
