#include "predict/simulator.h"

#include <poll.h>
#include <string.h>
#include <sys/param.h>

#include "base/io.h"
#include "base/memory.h"
#include "measure/plan.h"
#include "predict/sensitivity.h"
#include "sim/driver.h"
#include "sim/statistics.h"

/* As many as the longer of the harness's two loops has. */
static unsigned copies_of(const struct block *block)
{
    const struct mapping *mapping = block->scenario->mapping;
    const struct calibration *known = mapping ? &mapping->calibration : &(struct calibration){0};
    unsigned instructions =
        block->start.is_straight ? known->straight_instructions : known->loop_instructions;
    if (!instructions)
        instructions = block->start.is_straight ? STRAIGHT_INSTRUCTIONS : LOOP_INSTRUCTIONS;
    return 2 * (block->start.unroll ? block->start.unroll
                                    : howmany(instructions, block->listing.count));
}

static void refuse(struct block *block, size_t culprit)
{
    if (culprit >= block->listing.count)
        return;
    const struct listed_instruction *listed = &block->listing.items[culprit];
    error_set_at(&block->error, block->error.code, listed->line,
                 "the model of %s does not have `%s`, which that CPU may lack",
                 block->scenario->name, listed->text);
}

static void simulate(struct block *block, const struct code_input *input)
{
    const struct scenario *scenario = block->scenario;
    AUTO_SIM_CODE struct sim_code code;
    size_t culprit;
    if (!sim_code_read(&code, model_file_model(scenario->model), input, &culprit, &block->error)) {
        refuse(block, culprit);
        return;
    }
    struct prediction *prediction = block->prediction = xcalloc(1, sizeof *prediction);
    prediction->users = 1;
    prediction->cycles = simulation_run(
        &code, scenario->parameters, scenario->question.timeline_passes, &prediction->simulation);
    if (isnan(prediction->cycles)) {
        error_set(&block->error, "model_limit",
                  "a few passes take over %d cycles, which is too long to simulate",
                  MAX_SIMULATED_CYCLES);
        return;
    }
    sensitivity_find(&code, scenario->parameters, scenario->question.tries_all_relaxations,
                     prediction);
    prediction->forms = xcalloc(code.count, sizeof *prediction->forms);
    for (size_t i = 0; i < code.count; i++) {
        memcpy(prediction->forms[i].name, code.usages[i].form, FORM_NAME_BYTES);
        prediction->forms[i].is_uncertain =
            code.instructions[i].class->is_uncertain && code.usages[i].flow < FLOW_JUMP;
    }
}

static void predict_block(struct block *block)
{
    const struct block_start *start = &block->start;
    AUTO_BUFFER struct buffer bytes = {0};
    AUTO_FREE int64_t *offsets = xcalloc(block->listing.count + 1, sizeof *offsets);
    for (size_t i = 0; i < block->listing.count; i++) {
        buffer_append(&bytes, block->listing.items[i].bytes, block->listing.items[i].length);
        offsets[i] = block->listing.items[i].offset;
    }
    struct code code = {(const uint8_t *)buffer_text(&bytes), bytes.size, start->fixups,
                        start->fixup_count};
    struct initial_state state;
    arch_choose_state(code, start->setup, &state);
    requested_state_apply(&start->requested, &state);
    enum code_shape shape = start->is_loop            ? SHAPE_LOOP
                            : start->is_straight      ? SHAPE_STRAIGHT
                            : start->has_fixed_copies ? SHAPE_UNROLLED
                                                      : SHAPE_COPIES;
    simulate(block, &(struct code_input){code, start->setup, offsets, shape, copies_of(block),
                                         .state = &state, .requested = &start->requested});
}

static void predict(void *engine, struct blocks blocks)
{
    for (size_t i = 0; i < blocks.count; i++) {
        struct block *block = blocks.items[i];
        if (io_wait(*(int *)engine, POLLIN, 0))
            error_set(&block->error, "cancelled", "the job was cancelled");
        else if (!block->listing.count)
            error_set(&block->error, "invalid_code", "there is no instruction to predict");
        else
            predict_block(block);
    }
}

struct predictor simulator_predictor(int *interrupt)
{
    return (struct predictor){predict, interrupt};
}

/* A loop's own branch leads to the next instruction, and so is rightly taken for straight code. */
static bool leads_elsewhere(const struct listed_instruction *listed)
{
    struct reach reach = arch_reach((struct code){listed->bytes, .size = listed->length}, 0);
    return reach.flow >= FLOW_CONDITIONAL && reach.target != (int64_t)reach.length;
}

void simulator_add_caveats(const struct block *block, bool is_trace, struct notes *warnings)
{
    for (size_t i = 0; i < block->listing.count; i++) {
        const struct listed_instruction *listed = &block->listing.items[i];
        if (!is_trace && leads_elsewhere(listed) && !notes_find(warnings, "branch_not_followed"))
            notes_add(
                warnings, "branch_not_followed",
                "the model runs each instruction once per iteration, and does not follow `%s`",
                listed->text);
        if (block->prediction->forms[i].is_uncertain && !notes_find(warnings, "form_uncertain"))
            notes_add(warnings, "form_uncertain",
                      "the model's figures for `%s` are uncertain, or depend on its values",
                      listed->text);
    }
}
