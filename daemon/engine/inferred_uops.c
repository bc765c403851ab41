#include "engine/inferred_uops.h"

#include "learn/one_form.h"

struct timing_context {
    const struct experiment_timer *timer;
    bool has_failed;
};

static enum experiment_outcome time_experiment(void *context, const struct experiment *experiment,
                                               double *cycles)
{
    struct timing_context *own = context;
    struct timing timing;
    own->has_failed = !experiment_time(own->timer, experiment, PURPOSE_PORTS, &timing);
    if (own->has_failed)
        return EXPERIMENT_STOPPED;
    *cycles = timing.cycles.value * experiment->copies;
    return timing.trusted ? EXPERIMENT_TRUSTED : EXPERIMENT_DOUBTED;
}

bool inferred_uops_find(const struct experiment_timer *timer, struct model_file *model,
                        const struct form_facts *form, struct inferred_uops *found)
{
    struct timing_context context = {timer, false};
    struct learning learning = {time_experiment, .context = &context};
    if (learn_one_form(&learning, model_file_model(model), form, &found->class))
        found->model = model_file_hold(model);
    return !context.has_failed;
}
