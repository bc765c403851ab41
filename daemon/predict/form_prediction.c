#include "predict/form_prediction.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "forms/throughput.h"

/* While planning, a form seems so slow that all its experiments are asked for. */
static const double PLANNED_FORM_CYCLES = 1000;

struct experiments {
    const struct scenario *scenario; /* only while planning */
    struct blocks *blocks;
    unsigned *copies; /* of the form, in each block */
    struct throughput throughput;
    struct error *error;
};

/* Gives the count where there is none. */
static size_t find_block(struct blocks blocks, const struct listing *listing)
{
    size_t i = 0;
    while (i < blocks.count && !listing_equals(&blocks.items[i]->listing, listing))
        i++;
    return i;
}

static void add_block(struct experiments *experiments, const struct experiment *experiment,
                      struct listing *listing)
{
    struct block *block = block_new(experiments->scenario, listing);
    block->start.has_fixed_copies = true;
    requested_state_of_experiment(&block->start.requested, experiment, &block->error);
    blocks_add(experiments->blocks, block);
}

static bool time_by_model(void *context, const struct experiment *experiment, enum purpose purpose,
                          struct timing *timing)
{
    struct experiments *experiments = context;
    AUTO_LISTING struct listing listing = listing_of(&(struct snippet){.bytes = experiment->code});
    size_t run = find_block(*experiments->blocks, &listing);
    double cycles = purpose == PURPOSE_FORM ? PLANNED_FORM_CYCLES : 1;
    if (experiments->scenario) {
        if (run == experiments->blocks->count)
            add_block(experiments, experiment, &listing);
    } else if (run == experiments->blocks->count) {
        return error_set(experiments->error, "internal_error", "an experiment was not simulated");
    } else if (experiments->blocks->items[run]->error.code) {
        *experiments->error = experiments->blocks->items[run]->error;
        return false;
    } else {
        experiments->copies[run] = experiment->copies;
        cycles = experiments->blocks->items[run]->prediction->cycles / experiment->copies;
    }
    *timing = (struct timing){{cycles, cycles, cycles}, true, .run = run};
    return true;
}

static bool run_experiments(struct experiments *experiments, enum form_figure figure,
                            struct predicted *predicted)
{
    __attribute__((cleanup(cost_memory_free))) struct cost_memory costs = {0};
    struct experiment_timer timer = {
        .time = time_by_model, .context = experiments, .costs = &costs};
    if (figure != FORM_THROUGHPUT &&
        !latencies_measure(&timer, predicted->form, &predicted->latencies))
        return false;
    predicted->is_latency = figure == FORM_LATENCY || predicted->latencies.count;
    return predicted->is_latency ||
           throughput_measure(&timer, predicted->form, &experiments->throughput);
}

void form_prediction_plan(const char *form, enum form_figure figure,
                          const struct scenario *scenario, struct blocks *blocks)
{
    struct predicted predicted = {.form = form};
    run_experiments(&(struct experiments){scenario, .blocks = blocks}, figure, &predicted);
    free(predicted.latencies.items);
}

static struct repeated_block block_of(const struct experiments *experiments, size_t run)
{
    return (struct repeated_block){experiments->blocks->items[run], experiments->copies[run]};
}

static void show_latency(const struct experiments *experiments, size_t ran,
                         struct predicted *predicted)
{
    const struct latencies *latencies = &predicted->latencies;
    const struct latency *shown = latencies->longest ? latencies->longest : latencies->items;
    for (size_t i = 0; i < latencies->count; i++)
        if (latencies->items[i].timing.run == ran)
            shown = &latencies->items[i];
    predicted->shown = predicted->counted = block_of(experiments, shown->timing.run);
    predicted->cycles = latencies->longest ? shown->timing.cycles.value : NAN;
    predicted->upper_bound = latencies->longest && shown->upper_bound;
}

static void show_throughput(const struct experiments *experiments, size_t ran,
                            struct predicted *predicted)
{
    const struct throughput *throughput = &experiments->throughput;
    predicted->shown = block_of(experiments, experiments->copies[ran] ? ran : throughput->best.run);
    predicted->counted = block_of(experiments, throughput->plain.run);
    predicted->cycles = predicted->shown.block->prediction->cycles / predicted->shown.copies;
    predicted->upper_bound = throughput->upper_bound;
}

bool form_prediction_conclude(const char *form, enum form_figure figure, struct blocks blocks,
                              const struct listing *ran, struct predicted *predicted,
                              struct error *error)
{
    AUTO_FREE unsigned *copies = xcalloc(blocks.count + 1, sizeof *copies);
    struct experiments experiments = {.blocks = &blocks, .copies = copies, .error = error};
    *predicted = (struct predicted){.form = form};
    if (!run_experiments(&experiments, figure, predicted))
        return false;
    if (predicted->is_latency && !predicted->latencies.count)
        return error_set(error, "no_latency",
                         "%s has no latency: %s; use `mode` inverse_throughput", form,
                         predicted->latencies.obstacle);
    (predicted->is_latency ? show_latency : show_throughput)(&experiments, find_block(blocks, ran),
                                                             predicted);
    return true;
}
