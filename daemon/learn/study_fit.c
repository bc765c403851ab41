/* Gives each parameter the value with which the simulator best repeats its own experiments. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "arch/emit.h"
#include "arch/layout.h"
#include "base/memory.h"
#include "learn/learner.h"
#include "learn/simulated.h"
#include "learn/studies.h"
#include "sim/driver.h"

enum {
    /* In the shorter run of a loop, so that a mispredicted exit counts for little. */
    LOOP_BYTES = 80000,
    FEWEST_TRIPS = 8,
    MOST_TRIPS = 1000,
    MOST_ROUNDS = 2,
    LONGEST_NOP = 8,
};

/* A mechanism is taken to be absent unless it explains the times better by this much. */
static const double CLEAR_GAIN = 0.04;
static const double MOST_MEAN_ERROR = 0.1;

struct timed_trial {
    struct experiment experiment;
    struct simulated_experiment simulated;
    double cycles; /* of a pass or a trip; NAN if it cannot be used */
};

static void pad_to(struct buffer *code, unsigned alignment)
{
    for (unsigned left; (left = (alignment - code->size) % CACHE_LINE_BYTES);)
        arch_emit_nop(code, MIN(left, LONGEST_NOP));
}

/* Whole cache lines, so that each of the harness's copies lies alike. */
static double time_loop(struct learner *learner, const struct buffer *body, unsigned alignment,
                        unsigned trips, struct experiment *experiment)
{
    AUTO_FREE char *start = xasprintf("mov r13d, %u", trips);
    if (!learner_assemble(learner, start, experiment))
        return NAN;
    pad_to(&experiment->code, alignment);
    experiment->loop =
        (struct inner_loop){experiment->code.size, experiment->code.size + body->size, trips};
    buffer_append(&experiment->code, body->data, body->size);
    pad_to(&experiment->code, 0);
    experiment->unroll = 1;
    return learner_time_well(learner, experiment);
}

static double time_trial(struct learner *learner, const struct trial *trial,
                         struct experiment *experiment)
{
    if (!trial->loop_copies) {
        learner_assemble(learner, trial->text, experiment);
        experiment->is_straight = trial->is_straight;
        return learner_time_well(learner, experiment);
    }
    AUTO_FREE char *text =
        xasprintf("0: .rept %u; %s; .endr; dec r13; jnz 0b", trial->loop_copies, trial->text);
    AUTO_EXPERIMENT struct experiment body, shorter = {0};
    if (!learner_assemble(learner, text, &body))
        return NAN;
    unsigned trips = MIN(MAX(LOOP_BYTES / body.code.size, FEWEST_TRIPS), MOST_TRIPS);
    return (time_loop(learner, &body.code, trial->alignment, 2 * trips, experiment) -
            time_loop(learner, &body.code, trial->alignment, trips, &shorter)) /
           trips;
}

static double total_error(const struct timed_trial *trials, const double *parameters)
{
    double sum = 0;
    for (const struct timed_trial *trial = trials; trial < trials + MAX_TRIALS; trial++)
        if (trial->cycles > 0)
            sum +=
                fabs(log(driver_run(&trial->simulated.code, parameters, 0, NULL) / trial->cycles));
    return sum;
}

struct search {
    const struct study *study;
    const struct timed_trial *trials;
    size_t count;
    double before[MODEL_PARAMETERS], tried[MODEL_PARAMETERS], best[MODEL_PARAMETERS];
    double least;
};

static double next_value(const struct parameter_range *range, double value)
{
    return value == 0 ? range->least : range->step ? value + range->step : 2 * value;
}

static void try_values(struct search *search)
{
    double error = total_error(search->trials, search->tried);
    for (size_t i = 0; i < search->count; i++) {
        enum model_parameter parameter = search->study->ranges[i].parameter;
        error += search->tried[parameter] != search->before[parameter] && !search->study->is_slight
                     ? CLEAR_GAIN
                     : 0;
    }
    if (error < search->least - 1e-6) {
        search->least = error;
        memcpy(search->best, search->tried, sizeof search->best);
    }
}

/* Every combination of the ranges from `first` up to `end`, with the others at their best. */
// NOLINTNEXTLINE(misc-no-recursion): it is as deep as a study has parameters
static void try_ranges(struct search *search, size_t first, size_t end)
{
    if (first == end) {
        try_values(search);
        return;
    }
    const struct parameter_range *range = &search->study->ranges[first];
    double *value = &search->tried[range->parameter];
    for (*value = 0; *value <= range->most; *value = next_value(range, *value))
        try_ranges(search, first + 1, end);
}

static void start_in_the_middle(struct search *search)
{
    const struct parameter_range *second = &search->study->ranges[1];
    search->tried[second->parameter] = second->most / 2;
    try_ranges(search, 0, 1);
}

/* The first three may show only together. Any others are tried one at a time. */
static void fit_all(const struct study *study, const struct timed_trial *trials, double *parameters)
{
    struct search search = {study, trials, .least = INFINITY};
    while (search.count < MAX_STUDIED && study->ranges[search.count].most)
        search.count++;
    memcpy(search.before, parameters, sizeof search.before);
    memcpy(search.tried, parameters, sizeof search.tried);
    try_values(&search);
    if (!study->is_slow)
        try_ranges(&search, 0, MIN(search.count, 3));
    else
        start_in_the_middle(&search);
    for (int round = 0; search.count > 3 && round < MOST_ROUNDS; round++) {
        for (size_t i = 0; i < search.count; i++) {
            memcpy(search.tried, search.best, sizeof search.tried);
            try_ranges(&search, i, i + 1);
        }
    }
    memcpy(parameters, search.best, sizeof search.best);
}

static void run_study(struct learner *learner, const struct study *study)
{
    struct model *model = learner->model;
    AUTO_FREE struct timed_trial *trials = xcalloc(MAX_TRIALS, sizeof *trials);
    unsigned usable = 0;
    for (size_t i = 0; i < MAX_TRIALS && study->trials[i].text; i++) {
        double cycles = time_trial(learner, &study->trials[i], &trials[i].experiment);
        if (cycles > 0 &&
            simulated_experiment_read(&trials[i].simulated, model, &trials[i].experiment))
            trials[i].cycles = cycles;
        usable += trials[i].cycles > 0;
    }
    fit_all(study, trials, model->parameters);
    bool is_explained = total_error(trials, model->parameters) < MOST_MEAN_ERROR * usable;
    for (size_t i = 0; !is_explained && i < MAX_STUDIED && study->ranges[i].most; i++)
        model->uncertain |= 1ULL << study->ranges[i].parameter;
    for (size_t i = 0; i < MAX_TRIALS; i++) {
        simulated_experiment_free(&trials[i].simulated);
        experiment_free(&trials[i].experiment);
    }
}

void learn_parameters(struct learner *learner)
{
    size_t count = 0;
    while (studies[count].trials->text)
        count++;
    for (size_t i = 0; i < count && learner_report(learner, "parameters", i, count); i++)
        run_study(learner, &studies[i]);
}
