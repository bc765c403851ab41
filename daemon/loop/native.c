/* Which blocks a native run takes in, and how it is described. */
#include "loop/native.h"

#include <stdlib.h>
#include <string.h>

#include "arch/rewrite.h"
#include "base/memory.h"
#include "base/text.h"
#include "loop/native_state.h"
#include "measure/report.h"

enum {
    MAX_NOTES = 16
};

static bool refuse_block(const struct native *native, int block, const char *detail,
                         struct error *error)
{
    const struct target *target = &native->target;
    int line = module_line_at(target->module, target->graph->blocks[block].span.start);
    return error_set_at(error, line ? "assembly_error" : "invalid_code", line, "%s", detail);
}

static bool find_measured(struct native *native, struct error *error)
{
    const struct target *target = &native->target;
    const struct flow_graph *graph = target->graph;
    AUTO_FREE bool *callees = xcalloc(graph->block_count, sizeof *callees);
    bool *measured = native->measured = xcalloc(graph->block_count, sizeof *measured);
    for (int i = 0; i < (int)graph->block_count; i++)
        measured[i] = target->loop == NO_LOOP ? graph->blocks[i].function == native->function
                                              : target_holds(target, i);
    if (target->loop == NO_LOOP)
        flow_add_reached(graph, native->function, callees);
    flow_add_callees(graph, measured, callees);
    if (target->loop != NO_LOOP && callees[target_header(target)])
        return refuse_block(
            native, target_header(target),
            "this loop calls its own function, so an iteration has no single cost; give "
            "`loop_body` false to measure a whole call",
            error);
    size_t size = 0;
    for (size_t i = 0; i < graph->block_count; i++) {
        measured[i] |= callees[i];
        size += measured[i] ? graph->blocks[i].span.end - graph->blocks[i].span.start : 0;
    }
    return size <= MAX_CODE_BYTES ||
           error_set(error, "assembly_error",
                     "the snippet is too large: with all that it calls it has %zu bytes of code, "
                     "and may have %d",
                     size, MAX_CODE_BYTES);
}

/* The block that starts a trip or a call has the first. */
static void number_counters(struct native *native)
{
    const struct target *target = &native->target;
    int first = target->loop == NO_LOOP ? native->function : target_header(target);
    native->counters = xcalloc(target->graph->block_count, sizeof *native->counters);
    native->counter_count = 1;
    for (int i = 0; i < (int)target->graph->block_count; i++)
        if (i != first)
            native->counters[i] = native->measured[i] && native->counter_count < MAX_COUNTERS
                                      ? (int)native->counter_count++
                                      : NO_COUNTER;
}

void native_aim_stray_operands(struct native *native, struct module *module)
{
    const struct flow_graph *graph = native->target.graph;
    for (size_t i = 0; i < graph->block_count; i++) {
        struct extent span = graph->blocks[i].span;
        for (uint32_t offset = span.start; offset < span.end;) {
            struct reach reach = module_reach(module, span, offset);
            if (module_operand_is_stray(module, offset, reach)) {
                struct fixup *stray = APPEND(native->strays, native->stray_count);
                *stray = (struct fixup){.origin = offset, .target = stray_address(reach)};
                arch_aim_operand((uint8_t *)module->bytes.data, module->bytes.size, offset,
                                 MODULE_ADDRESS, stray->target);
            }
            offset += reach.length;
        }
    }
}

static bool points_to_chain(const struct requested_state *requested, uint64_t address)
{
    for (size_t i = 0; i < requested->region_count; i++)
        if (requested->regions[i].chain &&
            address - requested->regions[i].address < requested->regions[i].size)
            return true;
    return false;
}

/* Unless the user has put a register on a chain, one that the loop follows starts on it. */
static void read_given(struct native *native)
{
    struct target *target = &native->target;
    struct initial_state state = native->analysis;
    requested_state_apply(target->requested, &state);
    native->carried = target->loop == NO_LOOP ? 0 : state.carried;
    for (size_t i = 0; i < state.given_count; i++) {
        const struct register_value *value = &state.given[i];
        if (value->class == REGISTER_VECTOR)
            target->given_vectors |= 1U << value->number;
        if (value->class != REGISTER_GENERAL)
            continue;
        target->given_mask |= 1U << value->number;
        if (points_to_chain(target->requested, state.general[value->number]) &&
            flow_has_functions(target->graph, target->module))
            native->carried = 0;
    }
    target->given_mask |= native->carried;
    memcpy(target->given, state.general, sizeof target->given);
}

bool native_open(struct native **opened, const struct native_options *options, struct error *error)
{
    struct native *native = *opened = xcalloc(1, sizeof *native);
    native->target = (struct target){options->module, options->graph, options->requested,
                                     options->loop, .start = options->function};
    native->function = options->function;
    if (!find_measured(native, error))
        return false;
    number_counters(native);
    native_analyse(native, NULL, (struct code){0}, &native->analysis);
    read_given(native);
    return true;
}

static void note_change(struct notes *changes, const struct native *native, uint32_t offset,
                        const char *code, const char *subject, const char *detail)
{
    const struct module *module = native->target.module;
    int line = module_line_at(module, offset);
    notes_add(changes, code, "%s %u: %s %s", line ? "line" : "offset",
              line ? (unsigned)line : offset, subject, detail);
}

static void note_instruction(struct notes *changes, const struct native *native,
                             const struct basic_block *block, const char *code, const char *detail)
{
    AUTO_FREE char *name =
        module_describe(native->target.module, (struct extent){block->last, block->span.end});
    note_change(changes, native, block->last, code, name, detail);
}

static void describe_skipped_calls(const struct native *native, struct notes *changes)
{
    const struct inputs *inputs = &native->finding.run.inputs;
    const struct flow_graph *graph = native->target.graph;
    for (const struct argument *input = inputs->items; input < inputs->items + inputs->count;
         input++)
        if (input->place.kind == PLACE_RESULT)
            note_instruction(
                changes, native, &graph->blocks[flow_block_at(graph, (int64_t)input->place.where)],
                "skipped_call", "is not in the text, so this call before the loop was left out");
}

/* Those of the measured code are named with its listing. */
static bool is_only_in_prologue(const struct native *native, uint32_t offset)
{
    int block = flow_block_at(native->target.graph, offset);
    return block != NO_BLOCK && native->prologue[block] && !native->measured[block];
}

static void describe_prologue_operands(const struct native *native, struct notes *changes,
                                       struct notes *warnings)
{
    const struct module *module = native->target.module;
    const struct flow_graph *graph = native->target.graph;
    for (size_t i = 0; i < native->stray_count && changes->count < MAX_NOTES; i++)
        if (is_only_in_prologue(native, native->strays[i].origin))
            note_change(changes, native, native->strays[i].origin, "relative_operand",
                        "an operand before the loop",
                        "points outside the snippet, and now into scratch memory");
    for (size_t i = 0; i < module->loose_end_count && warnings->count < MAX_NOTES; i++) {
        const struct loose_end *symbol = &module->loose_ends[i];
        if (!is_only_in_prologue(native, symbol->offset))
            continue;
        const struct basic_block *block = &graph->blocks[flow_block_at(graph, symbol->offset)];
        AUTO_FREE char *name = xasprintf("`%.100s'", symbol->name);
        text_make_printable(name);
        if (!block->leads_out || symbol->offset < block->last)
            note_change(warnings, native, symbol->offset, "outside_symbol", name,
                        "is not defined here, so it was given scratch memory");
    }
}

void native_describe(const struct native *native, struct notes *changes, struct notes *warnings)
{
    const struct target *target = &native->target;
    const struct flow_graph *graph = target->graph;
    if (target->loop == NO_LOOP)
        return;
    uint32_t header = graph->blocks[target_header(target)].span.start;
    describe_skipped_calls(native, changes);
    describe_prologue_operands(native, changes, warnings);
    if (target->start != native->function)
        note_change(changes, native, header, "skipped_prologue", "the run starts at the loop,",
                    "without the code that leads to it");
    if (native->bound == BOUND_BY_COUNTDOWN)
        note_change(changes, native, header, "countdown", "a decrement and a branch",
                    "were added to end the loop, since no value that it reads does");
    else if (native->is_moved)
        note_change(changes, native, header, "long_branches", "the loop's branches",
                    "have their long forms, since there is no room to stop where it ends");
    for (int i = 0; native->ignores_exits && i < (int)graph->block_count; i++)
        if (target_holds(target, i) && block_can_exit(graph, target->loop, i) &&
            changes->count < MAX_NOTES)
            note_instruction(changes, native, &graph->blocks[i], "exit_branch",
                             "would end the loop too soon, and now stays in it");
}

/* A dry run finds a chain's lines in order, but the runner does not. */
struct streams native_streams(const struct native *native)
{
    const struct dry_run *run = &native->finding.run;
    const struct requested_state *requested = native->target.requested;
    bool is_known = native->target.loop != NO_LOOP;
    for (size_t i = 0; i < requested->region_count; i++)
        is_known &= !requested->regions[i].chain || !run->regions[i].highest;
    return is_known ? run->streams : (struct streams){0};
}

void native_free(struct native *native)
{
    if (!native)
        return;
    free(native->measured);
    free(native->counters);
    free(native->strays);
    free(native->prologue);
    rewriter_free(&native->rewriter);
    free(native);
}
