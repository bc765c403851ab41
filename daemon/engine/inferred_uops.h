/* A form's uops and their ports, by the blockers of the core's model. */
#pragma once

#include "forms/experiment_timer.h"
#include "model/model_file.h"

/* Start with {0}. */
struct inferred_uops {
    struct model_file *model; /* held, and names the ports; NULL unless they were inferred */
    struct form_class class;
};

/* Returns false if an experiment failed. It infers nothing for a form that the model lacks. */
bool inferred_uops_find(const struct experiment_timer *timer, struct model_file *model,
                        const struct form_facts *form, struct inferred_uops *found);
