#include "loop/exits.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "arch/rewrite.h"
#include "base/memory.h"

enum {
    /* Of a constant among the code, whose address is taken. */
    CONSTANT_BYTES = 64,
    /* Blocks that are too short for a jump, and are run through to the next. */
    MAX_SHORT_BLOCKS = 4,
};

enum use {
    USE_FREE,
    USE_KEPT,
    USE_LANDING, /* the loop can end here */
};

struct patcher {
    struct rewriter *rewriter;
    const struct target *target;
    uint8_t *uses; /* by offset in the module, and its margins */
    int64_t end;
    uint32_t exit;
};

static uint8_t *image_at(const struct rewriter *rewriter, int64_t offset)
{
    return (uint8_t *)rewriter->image.data + rewriter->module_offset + offset;
}

void exits_trap_outside(struct rewriter *rewriter, const struct target *target, const bool *blocks)
{
    for (int i = 0; i < (int)target->graph->block_count; i++) {
        const struct basic_block *block = &target->graph->blocks[i];
        struct extent place = {rewriter->module_offset + block->last,
                               rewriter->module_offset + block->span.end};
        if (!blocks[i] || !block->leads_out)
            continue;
        if (block->flow != FLOW_CONDITIONAL) {
            arch_fill_with_traps(image_at(rewriter, block->last), place.end - place.start);
            rewriter_note(rewriter, (struct code_origin){place, block->last, ORIGIN_OUTSIDE});
        } else if (!target_holds(target, i)) {
            rewriter_aim(rewriter, place.start,
                         rewriter_add_trap(rewriter, block->last, ORIGIN_OUTSIDE));
        }
    }
}

static void keep(const struct patcher *patcher, int64_t start, int64_t end)
{
    for (int64_t offset = MAX(start, 0); offset < MIN(end, patcher->end); offset++)
        patcher->uses[offset] = USE_KEPT;
}

static void keep_block(const struct patcher *patcher, const struct basic_block *block)
{
    keep(patcher, block->span.start, block->span.end);
    for (uint32_t offset = block->span.start; offset < block->span.end;) {
        struct reach reach = module_reach(patcher->target->module, block->span, offset);
        if (reach.relative && reach.relative != RELATIVE_PAGE && !patcher->target->module->is_dump)
            keep(patcher, reach.target,
                 reach.target + (reach.access_bytes ? reach.access_bytes : CONSTANT_BYTES));
        offset += reach.length;
    }
}

static bool has_room(const struct patcher *patcher, int64_t offset)
{
    return offset >= -MODULE_MARGIN && offset + (int64_t)arch_jump_bytes <= patcher->end &&
           !memchr(patcher->uses + offset, USE_KEPT, arch_jump_bytes);
}

static bool land_after(const struct patcher *patcher, int from, int depth);

/* A block with no room for a jump runs, if that leads to one with room or returns. */
static bool land_at(const struct patcher *patcher, int64_t offset, int depth)
{
    const struct flow_graph *graph = patcher->target->graph;
    if (has_room(patcher, offset)) {
        patcher->uses[offset] = USE_LANDING;
        return true;
    }
    int number = flow_block_at(graph, offset);
    if (number == NO_BLOCK || depth == MAX_SHORT_BLOCKS || target_holds(patcher->target, number))
        return false;
    const struct basic_block *block = &graph->blocks[number];
    if (block->leads_out || block->flow == FLOW_CALL || block->flow == FLOW_UNKNOWN)
        return false;
    keep_block(patcher, block);
    return block->flow == FLOW_RETURN ? patcher->target->is_called
                                      : land_after(patcher, number, depth + 1);
}

/* From a block of the loop, that is only where it leaves the loop. */
static bool land_after(const struct patcher *patcher, int from, int depth)
{
    const struct target *target = patcher->target;
    const struct basic_block *block = &target->graph->blocks[from];
    struct rewriter *rewriter = patcher->rewriter;
    bool sound = true;
    if (block->flow < FLOW_JUMP && (depth || !target_holds(target, block->next)))
        sound = land_at(patcher, block->span.end, depth);
    if (block->flow == FLOW_CONDITIONAL || block->flow == FLOW_JUMP) {
        bool stays = !depth && target_holds(target, block->taken);
        if (!stays &&
            !(block->leads_out &&
              rewriter_aim(rewriter, rewriter->module_offset + block->last, patcher->exit)))
            sound &= land_at(patcher, module_reach(target->module, block->span, block->last).target,
                             depth);
    }
    for (size_t i = 0; block->is_indirect && i < block->successor_count; i++)
        if (!target_holds(target, block->successors[i]))
            sound &=
                land_at(patcher, target->graph->blocks[block->successors[i]].span.start, depth);
    return sound;
}

/* Of landings that are too close for a jump each, the first runs into the next. */
static bool write_jumps(const struct patcher *patcher)
{
    struct rewriter *rewriter = patcher->rewriter;
    AUTO_BUFFER struct buffer jump = {0};
    arch_emit_jump(&jump);
    for (int64_t offset = -MODULE_MARGIN; offset < patcher->end; offset++) {
        if (patcher->uses[offset] != USE_LANDING)
            continue;
        if (!has_room(patcher, offset))
            return false;
        const uint8_t *next = memchr(patcher->uses + offset + 1, USE_LANDING, jump.size - 1);
        if (next) {
            arch_fill_with_nops(image_at(rewriter, offset), next - (patcher->uses + offset));
        } else {
            memcpy(image_at(rewriter, offset), jump.data, jump.size);
            rewriter_aim(rewriter, rewriter->module_offset + offset, patcher->exit);
        }
    }
    return true;
}

bool exits_redirect(struct rewriter *rewriter, const struct target *target, const bool *blocks,
                    uint32_t exit)
{
    const struct flow_graph *graph = target->graph;
    size_t size = target->module->bytes.size;
    AUTO_FREE uint8_t *uses = xcalloc(size + 2UL * MODULE_MARGIN, 1);
    struct patcher patcher = {rewriter, target, uses + MODULE_MARGIN, (int64_t)size + MODULE_MARGIN,
                              exit};
    for (size_t i = 0; i < graph->block_count; i++)
        if (blocks[i])
            keep_block(&patcher, &graph->blocks[i]);
    for (int i = 0; i < (int)graph->block_count; i++)
        if (target_holds(target, i) && !land_after(&patcher, i, 0))
            return false;
    return write_jumps(&patcher);
}
