#include "loop/block_copy.h"

#include <stdlib.h>

#include "arch/operation.h"
#include "arch/rewrite.h"
#include "base/memory.h"
#include "loop/target.h"

enum {
    MAX_DISPATCH_TARGETS = 1024,
    DISPATCHER = -2, /* in place of a block */
};

/* A branch that is aimed once every block has its place. */
struct edge {
    uint32_t branch;
    int from, to;
};

struct copier {
    struct rewriter *rewriter;
    const struct copy_options *options;
    struct code code;
    uint64_t address; /* of that code */
    uint32_t *places; /* of the blocks' copies */
    struct edge *edges;
    size_t edge_count;
    int last_indirect; /* block, or NO_BLOCK */
};

void rewriter_note(struct rewriter *rewriter, struct code_origin origin)
{
    *APPEND(rewriter->origins, rewriter->origin_count) = origin;
}

bool rewriter_locate(const struct rewriter *rewriter, uint64_t place, struct code_origin *origin)
{
    for (size_t i = rewriter->origin_count; i-- > 0;) {
        *origin = rewriter->origins[i];
        if (place < origin->place.start || place >= origin->place.end)
            continue;
        if (origin->place.start == rewriter->module_offset && origin->kind == ORIGIN_CODE)
            origin->offset += place - origin->place.start;
        return true;
    }
    return false;
}

bool rewriter_aim(struct rewriter *rewriter, uint32_t branch, uint32_t target)
{
    return arch_aim_branch((uint8_t *)rewriter->image.data, rewriter->image.size, branch, target);
}

uint32_t rewriter_add_jump(struct rewriter *rewriter, uint32_t target)
{
    uint32_t jump = arch_emit_jump(&rewriter->image);
    rewriter_aim(rewriter, jump, target);
    return jump;
}

uint32_t rewriter_add_trap(struct rewriter *rewriter, uint32_t offset, enum origin_kind kind)
{
    uint32_t start = rewriter->image.size;
    arch_fill_with_traps(buffer_extend(&rewriter->image, arch_jump_bytes), arch_jump_bytes);
    rewriter_note(rewriter, (struct code_origin){{start, rewriter->image.size}, offset, kind});
    return start;
}

void rewriter_free(struct rewriter *rewriter)
{
    buffer_free(&rewriter->image);
    buffer_free(&rewriter->linked);
    free(rewriter->origins);
    *rewriter = (struct rewriter){0};
}

static void add_edge(struct copier *copier, size_t branch, int from, int to)
{
    *APPEND(copier->edges, copier->edge_count) = (struct edge){branch, from, to};
}

static bool is_copied(const struct copier *copier, int block)
{
    return block != NO_BLOCK && copier->options->blocks[block];
}

/* Blocks are copied in order, so one that came next still does. */
static void go_on(struct copier *copier, int from, int to)
{
    if (to != from + 1 || !is_copied(copier, to) || to == copier->options->header)
        add_edge(copier, arch_emit_jump(&copier->rewriter->image), from, to);
}

static void move_instruction(struct copier *copier, uint32_t offset)
{
    struct buffer *image = &copier->rewriter->image;
    uint32_t start = image->size;
    arch_emit_moved(image, copier->code, offset, copier->address);
    rewriter_note(copier->rewriter,
                  (struct code_origin){{start, image->size}, offset, ORIGIN_CODE});
}

static void copy_conditional(struct copier *copier, int number)
{
    const struct flow_graph *graph = copier->rewriter->graph;
    const struct basic_block *block = &graph->blocks[number];
    struct buffer *image = &copier->rewriter->image;
    int loop = copier->options->loop;
    bool is_ignored = copier->options->ignores_exits && flow_loop_holds(graph, loop, number) &&
                      block_can_exit(graph, loop, number);
    if (is_ignored && flow_loop_holds(graph, loop, block->taken)) {
        add_edge(copier, arch_emit_jump(image), number, block->taken);
        return;
    }
    size_t start = image->size;
    if (is_ignored) {
        buffer_append(image, copier->code.bytes + block->last, block->span.end - block->last);
        arch_disarm_branch((uint8_t *)image->data + start, image->size - start);
    } else {
        add_edge(copier, arch_emit_branch_like(image, copier->code, block->last), number,
                 block->taken);
    }
    go_on(copier, number, block->next);
}

static void skip_call(const struct copier *copier, const struct basic_block *block)
{
    const struct copy_options *options = copier->options;
    for (const struct argument *input = options->inputs;
         input < options->inputs + options->input_count; input++)
        if (input->place.kind == PLACE_RESULT && input->place.where == block->last)
            arch_emit_set_register(&copier->rewriter->image, arch_convention.result,
                                   argument_value(input, options->size));
}

/* Tables and pointers lead to the module's own code, so a dispatcher finds the copy of that. */
static void copy_indirect(struct copier *copier, int number)
{
    const struct basic_block *block = &copier->rewriter->graph->blocks[number];
    struct buffer *image = &copier->rewriter->image;
    uint32_t start = image->size;
    arch_emit_save_destination(image, copier->code, block->last, copier->address);
    add_edge(copier, (block->flow == FLOW_CALL ? arch_emit_call : arch_emit_jump)(image), number,
             DISPATCHER);
    rewriter_note(copier->rewriter,
                  (struct code_origin){{start, image->size}, block->last, ORIGIN_CODE});
    copier->last_indirect = number;
}

static void copy_ending(struct copier *copier, int number)
{
    const struct basic_block *block = &copier->rewriter->graph->blocks[number];
    struct buffer *image = &copier->rewriter->image;
    if (block->flow == FLOW_CONDITIONAL) {
        copy_conditional(copier, number);
        return;
    }
    if (block->leads_out && block->flow == FLOW_CALL && copier->options->header != NO_BLOCK)
        skip_call(copier, block);
    else if (block->leads_out)
        rewriter_add_trap(copier->rewriter, block->last, ORIGIN_OUTSIDE);
    else if (block->is_indirect)
        copy_indirect(copier, number);
    else if (block->flow == FLOW_JUMP || block->flow == FLOW_CALL)
        add_edge(copier, (block->flow == FLOW_CALL ? arch_emit_call : arch_emit_jump)(image),
                 number, block->taken);
    else
        move_instruction(copier, block->last);
    if (block->flow != FLOW_JUMP && block->flow != FLOW_RETURN)
        go_on(copier, number, block->next);
}

static void copy_block(struct copier *copier, int number)
{
    const struct copy_options *options = copier->options;
    struct rewriter *rewriter = copier->rewriter;
    const struct basic_block *block = &rewriter->graph->blocks[number];
    copier->places[number] = rewriter->image.size;
    if (options->counts_down && number == options->entry)
        rewriter_aim(rewriter, arch_emit_countdown(&rewriter->image, options->countdown_register),
                     options->exit);
    if (options->counters && options->counters[number] != NO_COUNTER)
        arch_emit_increment(&rewriter->image, block_counter_address(options->counters[number]));
    for (uint32_t offset = block->span.start; offset < block->last;
         offset += arch_reach(copier->code, offset).length)
        move_instruction(copier, offset);
    copy_ending(copier, number);
}

static uint32_t add_dispatcher(struct copier *copier)
{
    struct rewriter *rewriter = copier->rewriter;
    const struct flow_graph *graph = rewriter->graph;
    const struct basic_block *from = &graph->blocks[copier->last_indirect];
    uint32_t start = rewriter->image.size;
    for (int to = 0, count = 0; to < (int)graph->block_count && count < MAX_DISPATCH_TARGETS;
         to++) {
        const struct basic_block *block = &graph->blocks[to];
        if (!block->is_labelled || !(is_copied(copier, to) || block->function == from->function))
            continue;
        uint64_t address = copier->address + block->span.start;
        add_edge(copier, arch_emit_branch_if_equal(&rewriter->image, DESTINATION_ADDRESS, address),
                 copier->last_indirect, to);
        count++;
    }
    rewriter_add_trap(rewriter, from->last, ORIGIN_OUTSIDE);
    return start;
}

static uint32_t destination_of(struct copier *copier, struct edge edge)
{
    const struct copy_options *options = copier->options;
    const struct flow_graph *graph = copier->rewriter->graph;
    const struct basic_block *from = &graph->blocks[edge.from];
    if (edge.to == options->header && edge.to != NO_BLOCK)
        return options->hook;
    if (is_copied(copier, edge.to))
        return copier->places[edge.to];
    if (flow_loop_holds(graph, options->loop, edge.from))
        return options->exit;
    bool misses = options->header != NO_BLOCK && edge.to != NO_BLOCK;
    return rewriter_add_trap(copier->rewriter, from->last, misses ? ORIGIN_MISSED : ORIGIN_OUTSIDE);
}

uint32_t rewriter_copy_blocks(struct rewriter *rewriter, const struct copy_options *options)
{
    size_t count = rewriter->graph->block_count;
    AUTO_FREE uint32_t *places = xcalloc(count, sizeof *places);
    struct copier copier = {rewriter,
                            options,
                            {(const uint8_t *)rewriter->linked.data, .size = rewriter->linked.size},
                            IMAGE_ADDRESS + rewriter->module_offset,
                            places,
                            .last_indirect = NO_BLOCK};
    for (int i = 0; i < (int)count; i++)
        if (options->blocks[i])
            copy_block(&copier, i);
    uint32_t dispatcher = copier.last_indirect == NO_BLOCK ? 0 : add_dispatcher(&copier);
    for (size_t i = 0; i < copier.edge_count; i++) {
        struct edge edge = copier.edges[i];
        rewriter_aim(rewriter, edge.branch,
                     edge.to == DISPATCHER ? dispatcher : destination_of(&copier, edge));
    }
    free(copier.edges);
    return places[options->entry];
}
