#include "learn/simulated.h"

#include <math.h>
#include <sys/param.h>

#include "arch/layout.h"
#include "measure/plan.h"
#include "sim/driver.h"

bool simulated_experiment_read(struct simulated_experiment *simulated, const struct model *model,
                               const struct experiment *experiment)
{
    *simulated = (struct simulated_experiment){0};
    struct error error;
    struct inner_loop loop = experiment->loop;
    struct code code = {(const uint8_t *)experiment->code.data + loop.start,
                        .size = loop.trips ? loop.end - loop.start : experiment->code.size};
    requested_state_of_experiment(&simulated->requested, experiment, &error);
    arch_choose_state(code, (struct code){0}, &simulated->state);
    requested_state_apply(&simulated->requested, &simulated->state);
    unsigned copies = experiment->unroll ? experiment->unroll
                                         : howmany(experiment->is_straight ? STRAIGHT_INSTRUCTIONS
                                                                           : LOOP_INSTRUCTIONS,
                                                   MAX(simulated->state.instruction_count, 1));
    struct code_input input = {code,
                               .shape = loop.trips                ? SHAPE_LOOP
                                        : experiment->is_straight ? SHAPE_STRAIGHT
                                                                  : SHAPE_UNROLLED,
                               .copies = 2 * copies,
                               .alignment = loop.start % CACHE_LINE_BYTES,
                               .state = &simulated->state,
                               .requested = &simulated->requested};
    return sim_code_read(&simulated->code, model, &input, NULL, &error);
}

void simulated_experiment_free(struct simulated_experiment *simulated)
{
    sim_code_free(&simulated->code);
    requested_state_free(&simulated->requested);
}

double experiment_simulate(const struct model *model, const struct experiment *experiment)
{
    AUTO_SIMULATED struct simulated_experiment simulated;
    if (!simulated_experiment_read(&simulated, model, experiment))
        return NAN;
    return driver_run(&simulated.code, model->parameters, 0, NULL) * MAX(experiment->loop.trips, 1);
}
