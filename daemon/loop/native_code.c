/* The image holds the module as it was compiled, and the loop runs there. Each run has its own copy
 * of the way to the loop, which ends by setting what bounds the loop. */
#include "loop/native_code.h"

#include <string.h>
#include <sys/param.h>

#include "arch/layout.h"
#include "arch/rewrite.h"
#include "loop/exits.h"
#include "loop/native_state.h"

enum {
    PAGE_BYTES = 4096,
};

static void pad(struct buffer *image, size_t size)
{
    arch_fill_with_traps(buffer_extend(image, size), size);
}

static void place_module(struct native *native, uint32_t shift)
{
    struct rewriter *rewriter = &native->rewriter;
    const struct module *module = native->target.module;
    rewriter_free(rewriter);
    *rewriter = (struct rewriter){
        module, native->target.graph,
        .module_offset = roundup(sizeof(struct plan) + MODULE_MARGIN, PAGE_BYTES) + shift};
    uint64_t address = IMAGE_ADDRESS + rewriter->module_offset;
    module_relink(module, address, &rewriter->linked);
    for (size_t i = 0; i < native->stray_count; i++)
        arch_aim_operand((uint8_t *)rewriter->linked.data, rewriter->linked.size,
                         native->strays[i].origin, address, native->strays[i].target);
    pad(&rewriter->image, rewriter->module_offset);
    buffer_append(&rewriter->image, rewriter->linked.data, rewriter->linked.size);
    rewriter_note(rewriter, (struct code_origin){
                                {rewriter->module_offset, rewriter->image.size}, 0, ORIGIN_CODE});
    buffer_extend(&rewriter->image, -rewriter->image.size % CACHE_LINE_BYTES);
    pad(&rewriter->image, MODULE_MARGIN);
}

/* Where the loop ends, both runs meet. Returns the place that leads each back to its own harness.
 */
static uint32_t add_exit(struct native *native)
{
    struct rewriter *rewriter = &native->rewriter;
    uint32_t start = rewriter->image.size;
    uint32_t branch = arch_emit_branch_if_equal(&rewriter->image, RUN_NUMBER_ADDRESS, 0);
    native->runs[1].exit = arch_emit_jump(&rewriter->image);
    native->runs[0].exit = arch_emit_jump(&rewriter->image);
    rewriter_aim(rewriter, branch, native->runs[0].exit);
    return start;
}

static int first_measured(const struct native *native)
{
    return native->target.loop == NO_LOOP ? native->function : target_header(&native->target);
}

static uint32_t copy_measured(struct native *native, uint32_t exit)
{
    struct rewriter *rewriter = &native->rewriter;
    const struct basic_block *first = rewriter->graph->blocks;
    while (!native->measured[first - rewriter->graph->blocks])
        first++;
    pad(&rewriter->image,
        (rewriter->module_offset + first->span.start - rewriter->image.size) % CACHE_LINE_BYTES);
    struct copy_options options = {.blocks = native->measured,
                                   .entry = first_measured(native),
                                   .loop = native->target.loop,
                                   .exit = exit,
                                   .ignores_exits = native->ignores_exits,
                                   .counts_down = native->bound == BOUND_BY_COUNTDOWN,
                                   .countdown_register = native->analysis.loop_register,
                                   .counters = native->is_counting ? native->counters : NULL,
                                   .header = NO_BLOCK};
    return rewriter_copy_blocks(rewriter, &options);
}

/* Returns where the measured code starts. */
static uint32_t add_measured(struct native *native, uint32_t exit)
{
    struct rewriter *rewriter = &native->rewriter;
    const struct target *target = &native->target;
    native->is_moved = native->bound == BOUND_BY_COUNTDOWN;
    if (!native->is_moved) {
        exits_trap_outside(rewriter, target, native->measured);
        native->is_moved =
            target->loop != NO_LOOP && !exits_redirect(rewriter, target, native->measured, exit);
    }
    if (native->is_moved || native->is_counting)
        return copy_measured(native, exit);
    return rewriter->module_offset + target->graph->blocks[first_measured(native)].span.start;
}

static void emit_assignment(struct buffer *image, struct assignment assignment)
{
    struct place place = assignment.place;
    if (place.kind == PLACE_REGISTER)
        arch_emit_set_register(image, place.where, assignment.value);
    else
        arch_emit_store(image, place.where, place.bytes, assignment.value);
}

static void emit_fields(struct native *native, bool only_relevant)
{
    struct assignment fields[MAX_INPUTS];
    unsigned count = native_list_fields(native, only_relevant, fields);
    for (unsigned i = 0; i < count; i++)
        emit_assignment(&native->rewriter.image, fields[i]);
}

static unsigned instructions_since(const struct buffer *image, size_t offset)
{
    struct code code = {(const uint8_t *)image->data, .size = image->size};
    unsigned count = 0;
    for (; offset < code.size; offset += arch_reach(code, offset).length)
        count++;
    return count;
}

/* As many as the assignment has instructions, so that two runs differ only in their trips. */
static void emit_nops_like(struct buffer *image, struct assignment assignment)
{
    AUTO_BUFFER struct buffer code = {0};
    emit_assignment(&code, assignment);
    for (unsigned count = instructions_since(&code, 0); count > 0; count--)
        arch_emit_nop(image, 0);
}

static bool assigns_memory(const struct trip_count *count)
{
    for (unsigned i = 0; i < count->assignment_count; i++)
        if (count->assignments[i].place.kind != PLACE_REGISTER)
            return true;
    return false;
}

static uint32_t add_hook(struct native *native, unsigned run, uint32_t header)
{
    const struct trip_count *count = &native->counts[run], *other = &native->counts[!run];
    struct buffer *image = &native->rewriter.image;
    uint32_t start = image->size;
    int counter = native->analysis.loop_register;
    for (unsigned i = 0; i < count->assignment_count; i++)
        emit_assignment(image, count->assignments[i]);
    for (unsigned i = count->assignment_count; i < other->assignment_count; i++)
        emit_nops_like(image, other->assignments[i]);
    /* A core would rename a load of that value to the prologue's store, find that wrong, and stop
     * renaming it. */
    if (assigns_memory(count) || assigns_memory(other))
        arch_emit_forget_stores(image);
    if (native->bound == BOUND_BY_COUNTDOWN && counter == NO_REGISTER)
        arch_emit_store(image, COUNTDOWN_ADDRESS, sizeof(uint64_t), count->trips + 1ULL);
    else if (native->bound == BOUND_BY_COUNTDOWN)
        arch_emit_set_register(image, counter, count->trips + 1ULL);
    rewriter_add_jump(&native->rewriter, header);
    return start;
}

static uint32_t add_prologue(struct native *native, uint32_t hook)
{
    const struct target *target = &native->target;
    const struct inputs *inputs = &native->finding.run.inputs;
    struct copy_options options = {.blocks = native->prologue,
                                   .entry = target->start,
                                   .loop = NO_LOOP,
                                   .header = target_header(target),
                                   .hook = hook,
                                   .inputs = inputs->items,
                                   .input_count = inputs->count,
                                   .size = native->finding.arguments.size};
    return target->start == options.header ? hook
                                           : rewriter_copy_blocks(&native->rewriter, &options);
}

static uint32_t start_run(struct native *native, unsigned run)
{
    struct buffer *image = &native->rewriter.image;
    pad(image, -image->size % CACHE_LINE_BYTES);
    uint32_t entry = image->size;
    arch_emit_store(image, RUN_NUMBER_ADDRESS, sizeof(uint64_t), run);
    emit_fields(native, false);
    /* A core would rename the loop's loads to stores that are still in flight. */
    arch_emit_fence(image);
    return entry;
}

static void add_loop_run(struct native *native, unsigned run, uint32_t header, uint32_t exit)
{
    struct rewriter *rewriter = &native->rewriter;
    uint32_t start = add_prologue(native, add_hook(native, run, header));
    native->runs[run].entry = start_run(native, run);
    if (native->target.is_called)
        rewriter_aim(rewriter, arch_emit_call(&rewriter->image), start);
    rewriter_add_jump(rewriter, native->target.is_called ? exit : start);
}

static void add_calls(struct native *native, unsigned run, uint32_t function, uint32_t exit)
{
    struct rewriter *rewriter = &native->rewriter;
    native->runs[run].entry = start_run(native, run);
    for (uint32_t call = 0; call < native->counts[run].trips; call++) {
        size_t start = rewriter->image.size;
        if (call) {
            arch_emit_restore(&rewriter->image, &native->state, native_input_registers(native));
            emit_fields(native, true);
        }
        rewriter_aim(rewriter, arch_emit_call(&rewriter->image), function);
        native->caller_instructions = instructions_since(&rewriter->image, start);
    }
    rewriter_add_jump(rewriter, exit);
}

static void build(struct native *native, uint32_t shift, bool is_counting)
{
    native->is_counting = is_counting;
    place_module(native, shift);
    uint32_t exit = add_exit(native), start = add_measured(native, exit);
    for (unsigned run = 0; run < 2; run++)
        (native->bound == BOUND_BY_CALLS ? add_calls : add_loop_run)(native, run, start, exit);
}

void native_build_timed(struct native *native, uint32_t shift)
{
    build(native, shift, false);
}

void native_build_counted(struct native *native)
{
    build(native, 0, true);
}

static struct code code_of(const struct buffer *buffer)
{
    return (struct code){(const uint8_t *)buffer->data, .size = buffer->size};
}

void native_fill_plan_input(const struct native *native, struct plan_input *input)
{
    input->state = &native->state;
    input->module = code_of(&native->rewriter.linked);
    input->straight = true;
    input->prepared = code_of(&native->rewriter.image);
    memcpy(input->runs, native->runs, sizeof input->runs);
    input->passes = native_passes(native);
    input->scratch = native->scratch;
    input->may_rename_memory = native->finding.run.forwards;
    input->refreshed = native->refreshed;
    input->counter_count = native->is_counting ? native->counter_count : 0;
}
