#include "predict/mca.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "predict/disassembly.h"
#include "predict/limit.h"
#include "predict/regions.h"

enum {
    TIMELINE_CYCLES = 1000,
    UNBOUNDED_QUEUE = 1 << 20,
    /* Code this short can take a fraction of a cycle, so its two runs must lie further apart. */
    TINY_INSTRUCTIONS = 4,
    TINY_COPIES = 17,
};

/* A run's total includes the filling of the pipeline, so two are subtracted, as in a measurement.
 * They differ by a number of passes that most periods divide. */
static const struct length {
    size_t most_instructions;
    unsigned passes, other_passes;
} lengths[] = {{256, 100, 20}, {2048, 16, 2}, {SIZE_MAX, 4, 1}};

static const struct length *length_of(const struct block *block)
{
    const struct length *length = lengths;
    while (block->listing.count > length->most_instructions)
        length++;
    return length;
}

static unsigned other_copies(const struct block *block)
{
    return block->listing.count <= TINY_INSTRUCTIONS ? TINY_COPIES : 2;
}

static void take_main(struct block *block, struct simulation *simulation,
                      const struct simulation *probe)
{
    struct prediction *prediction = block->prediction = xcalloc(1, sizeof *prediction);
    prediction->users = 1;
    prediction->simulation = *simulation;
    *simulation = (struct simulation){0};
    for (size_t i = 0; i < probe->buffers.count; i++)
        *APPEND(prediction->model_buffers.items, prediction->model_buffers.count) =
            probe->buffers.items[i];
}

static void take_slope(struct block *block, struct simulation *other,
                       const struct simulation *probe)
{
    (void)probe;
    struct prediction *prediction = block->prediction;
    const struct simulation *first = &prediction->simulation;
    double passes = other->totals.passes * other_copies(block);
    prediction->cycles =
        fabs((first->totals.cycles - other->totals.cycles) / (first->totals.passes - passes));
    /* The longer run's queues are fuller. */
    const struct simulation *longer = passes > first->totals.passes ? other : first;
    for (enum stall stall = 0; stall < STALL_KINDS; stall++)
        prediction->stall_shares[stall] = fmax(longer->stalls[stall], 0) / longer->totals.cycles;
}

static void take_unbounded(struct block *block, struct simulation *simulation,
                           const struct simulation *probe)
{
    (void)probe;
    block->prediction->unbounded = *simulation;
    *simulation = (struct simulation){0};
}

/* Without any view but the summary and the timeline. */
static char *options_for(const struct scenario *scenario, unsigned passes, unsigned timeline_passes)
{
    struct buffer options = {0};
    buffer_printf(
        &options,
        "-mtriple=%s -mcpu=%s -iterations=%u -lqueue=%u -squeue=%u -dispatch=%u -noalias=%d",
        llvm_triple(scenario->architecture), scenario->mapping->llvm_model, passes,
        scenario->llvm_pipeline.load_queue, scenario->llvm_pipeline.store_queue,
        scenario->llvm_pipeline.width, !scenario->question.aliasing);
    if (timeline_passes)
        buffer_printf(&options, " -timeline -timeline-max-iterations=%u -timeline-max-cycles=%d",
                      timeline_passes, TIMELINE_CYCLES);
    return options.data;
}

static char *main_options(const struct block *block)
{
    AUTO_FREE char *options = options_for(block->scenario, length_of(block)->passes,
                                          block->scenario->question.timeline_passes);
    return xasprintf("%s -all-stats -bottleneck-analysis", options);
}

static void run_briefly(struct llvm *llvm, struct regions_plan plan, struct blocks blocks)
{
    AUTO_FREE char *options =
        xasprintf("%s -dispatch-stats -instruction-info=0 -resource-pressure=0", plan.options);
    plan.options = options;
    regions_run(llvm, &plan, blocks);
}

static void run_alike(struct llvm *llvm, struct blocks blocks, const char *options)
{
    struct scenario scenario = *blocks.items[0]->scenario;
    const struct length *length = length_of(blocks.items[0]);
    regions_run(llvm, &(struct regions_plan){options, NULL, take_main}, blocks);

    AUTO_FREE char *other = options_for(&scenario, length->other_passes, 0);
    run_briefly(llvm, (struct regions_plan){other, other_copies, take_slope}, blocks);

    AUTO_BLOCKS struct blocks unsaturated = {0};
    for (size_t i = 0; i < blocks.count; i++)
        if (!blocks.items[i]->error.code && limit_needs_unbounded_run(blocks.items[i]->prediction))
            blocks_add(&unsaturated, blocks.items[i]);
    scenario.llvm_pipeline.load_queue = scenario.llvm_pipeline.store_queue = UNBOUNDED_QUEUE;
    AUTO_FREE char *unbounded = options_for(&scenario, length->passes, UNBOUNDED_TIMELINE_PASSES);
    run_briefly(llvm, (struct regions_plan){unbounded, NULL, take_unbounded}, unsaturated);
    for (size_t i = 0; i < blocks.count; i++) {
        struct block *block = blocks.items[i];
        if (block->error.code)
            continue;
        block->prediction->llvm_major = (int)strtol(llvm->version, NULL, 10);
        block->prediction->limit = limit_find(block);
    }
}

/* The list's own block with this code, or else NULL. */
static struct block *find_twin(struct blocks blocks, const struct block *block)
{
    for (size_t i = 0; i < blocks.count; i++)
        if (listing_equals(&blocks.items[i]->listing, &block->listing))
            return blocks.items[i];
    return NULL;
}

static void copy_outcome(struct block *block, const struct block *twin)
{
    block->error = twin->error;
    block->prediction = twin->prediction;
    if (block->prediction)
        block->prediction->users++;
}

/* Forms share their helpers' experiments, and a form's two modes share its copies. */
static void run_distinct(struct llvm *llvm, struct blocks blocks, const char *options)
{
    AUTO_BLOCKS struct blocks distinct = {0}, twins = {0};
    for (size_t i = 0; i < blocks.count; i++) {
        blocks_add(&twins, find_twin(distinct, blocks.items[i]));
        if (!twins.items[i])
            blocks_add(&distinct, blocks.items[i]);
    }
    if (distinct.count)
        run_alike(llvm, distinct, options);
    for (size_t i = 0; i < blocks.count; i++)
        if (twins.items[i])
            copy_outcome(blocks.items[i], twins.items[i]);
}

static bool is_waiting(const struct block *block)
{
    return !block->prediction && !block->error.code;
}

static void predict(void *engine, struct blocks blocks)
{
    struct llvm *llvm = engine;
    disassembly_name(llvm, blocks);
    for (size_t first = 0; first < blocks.count; first++) {
        if (!is_waiting(blocks.items[first]))
            continue;
        AUTO_FREE char *options = main_options(blocks.items[first]);
        AUTO_BLOCKS struct blocks alike = {0};
        blocks_add(&alike, blocks.items[first]);
        for (size_t i = first + 1; i < blocks.count; i++) {
            AUTO_FREE char *own = main_options(blocks.items[i]);
            if (is_waiting(blocks.items[i]) && strcmp(own, options) == 0)
                blocks_add(&alike, blocks.items[i]);
        }
        run_distinct(llvm, alike, options);
    }
}

struct predictor mca_predictor(struct llvm *llvm)
{
    return (struct predictor){predict, llvm};
}
