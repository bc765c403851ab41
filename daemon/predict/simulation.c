#include "predict/simulation.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "predict/disassembly.h"
#include "predict/limit.h"
#include "predict/regions.h"
#include "predict/report.h"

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
    while (json_array_size(block->listing) > length->most_instructions)
        length++;
    return length;
}

static unsigned other_copies(const struct block *block)
{
    return json_array_size(block->listing) <= TINY_INSTRUCTIONS ? TINY_COPIES : 2;
}

static void take_views(struct block *block, json_t *report, json_t *probe)
{
    size_t i;
    json_t *entry;
    json_array_foreach (block->listing, i, entry)
        json_object_update(entry, json_array_get(json_object_get(report, "instructions"), i));
    json_object_del(report, "instructions");
    block->report = json_incref(report);
    block->buffers = json_incref(json_object_get(probe, "schedulers"));
}

static void take_slope(struct block *block, json_t *report, json_t *probe)
{
    (void)probe;
    double passes = report_total(report, "passes") * other_copies(block);
    block->cycles = (report_total(block->report, "cycles") - report_total(report, "cycles")) /
                    (report_total(block->report, "passes") - passes);
    block->longest =
        json_incref(passes > report_total(block->report, "passes") ? report : block->report);
}

static void take_unbounded(struct block *block, json_t *report, json_t *probe)
{
    (void)probe;
    block->unbounded = json_incref(report);
}

/* Without any view but the summary and the timeline. */
static char *options_for(const struct scenario *scenario, unsigned passes, unsigned timeline_passes)
{
    struct buffer options = {0};
    buffer_printf(
        &options,
        "-mtriple=%s -mcpu=%s -iterations=%u -lqueue=%u -squeue=%u -dispatch=%u -noalias=%d",
        llvm_triple(scenario->architecture), scenario->mapping->llvm_model, passes,
        scenario->load_queue, scenario->store_queue, scenario->question.pipeline.width,
        !scenario->question.aliasing);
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
    for (size_t i = 0; i < blocks.count; i++)
        blocks.items[i]->llvm_major = (int)strtol(llvm->version, NULL, 10);
    struct scenario scenario = *blocks.items[0]->scenario;
    const struct length *length = length_of(blocks.items[0]);
    regions_run(llvm, &(struct regions_plan){options, NULL, take_views}, blocks);

    AUTO_FREE char *other = options_for(&scenario, length->other_passes, 0);
    run_briefly(llvm, (struct regions_plan){other, other_copies, take_slope}, blocks);

    AUTO_BLOCKS struct blocks unsaturated = {0};
    for (size_t i = 0; i < blocks.count; i++)
        if (limit_needs_unbounded_run(blocks.items[i]))
            blocks_add(&unsaturated, blocks.items[i]);
    scenario.load_queue = scenario.store_queue = UNBOUNDED_QUEUE;
    AUTO_FREE char *unbounded = options_for(&scenario, length->passes, UNBOUNDED_TIMELINE_PASSES);
    run_briefly(llvm, (struct regions_plan){unbounded, NULL, take_unbounded}, unsaturated);
}

/* The list's own block with this code, or else NULL. */
static struct block *find_twin(struct blocks blocks, const struct block *block)
{
    for (size_t i = 0; i < blocks.count; i++)
        if (json_equal(blocks.items[i]->listing, block->listing))
            return blocks.items[i];
    return NULL;
}

static void copy_outcome(struct block *block, const struct block *twin)
{
    json_decref(block->listing);
    *block = (struct block){block->scenario,
                            json_deep_copy(twin->listing),
                            twin->llvm_major,
                            json_deep_copy(twin->report),
                            json_incref(twin->buffers),
                            twin->cycles,
                            json_incref(twin->longest),
                            json_incref(twin->unbounded),
                            twin->error};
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
    return !block->report && !block->error.code;
}

void simulation_run(struct llvm *llvm, struct blocks blocks)
{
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
