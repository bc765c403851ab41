#include "snippet/counted.h"

#include <math.h>
#include <stdlib.h>

#include "arch/layout.h"
#include "arch/rewrite.h"
#include "base/memory.h"

/* Of each offset in the snippet. */
struct site {
    bool starts_block, starts_instruction;
    uint32_t place;  /* in the copy */
    uint32_t branch; /* the copy of the branch that is here, or 0 */
};

static bool is_branch(struct reach reach)
{
    return reach.flow == FLOW_CONDITIONAL || reach.flow == FLOW_JUMP;
}

bool snippet_can_skip(const struct snippet *snippet)
{
    for (size_t offset = 0; offset < snippet->bytes.size;) {
        struct reach reach = arch_reach(snippet_code(snippet), offset);
        offset += reach.length;
        if (reach.is_indirect || reach.flow == FLOW_RETURN || reach.flow == FLOW_CALL ||
            (is_branch(reach) && reach.target != (int64_t)offset))
            return true;
    }
    return false;
}

static const struct fixup *fixup_in(struct code code, size_t offset, size_t length)
{
    for (size_t i = 0; i < code.fixup_count; i++)
        if (code.fixups[i].field - offset < length)
            return &code.fixups[i];
    return NULL;
}

static bool mark_blocks(struct code code, struct site *sites)
{
    sites[0].starts_block = sites[code.size].starts_instruction = true;
    for (size_t offset = 0; offset < code.size;) {
        struct reach reach = arch_reach(code, offset);
        if (reach.flow >= FLOW_CALL || (reach.relative && !fixup_in(code, offset, reach.length)) ||
            (is_branch(reach) && (uint64_t)reach.target > code.size))
            return false;
        sites[offset].starts_instruction = true;
        offset += reach.length;
        if (is_branch(reach))
            sites[offset].starts_block = sites[reach.target].starts_block = true;
    }
    for (size_t offset = 0; offset < code.size; offset++)
        if (sites[offset].starts_block && !sites[offset].starts_instruction)
            return false;
    return true;
}

static void copy_instruction(struct code code, size_t offset, struct site *site,
                             struct snippet *counted)
{
    struct reach reach = arch_reach(code, offset);
    const struct fixup *fixup = fixup_in(code, offset, reach.length);
    uint32_t shift = counted->bytes.size - offset;
    if (fixup)
        *APPEND(counted->fixups, counted->fixup_count) =
            (struct fixup){fixup->field + shift, fixup->origin + shift, fixup->target};
    if (reach.flow == FLOW_CONDITIONAL)
        site->branch = arch_emit_branch_like(&counted->bytes, code, offset);
    else if (reach.flow == FLOW_JUMP)
        site->branch = arch_emit_jump(&counted->bytes);
    else
        buffer_append(&counted->bytes, code.bytes + offset, reach.length);
}

static void start_part(struct snippet *snippet, uint32_t offset, unsigned most_counters,
                       struct snippet *counted)
{
    int counter =
        snippet->part_count + 1 < most_counters ? (int)snippet->part_count + 1 : NO_COUNTER;
    if (snippet->part_count)
        snippet->parts[snippet->part_count - 1].span.end = offset;
    *APPEND(snippet->parts, snippet->part_count) =
        (struct snippet_part){{offset, snippet->bytes.size}, counter, NAN};
    if (counter != NO_COUNTER)
        arch_emit_increment(&counted->bytes, block_counter_address(counter));
}

bool snippet_add_counters(struct snippet *snippet, unsigned most_counters, struct snippet *counted)
{
    struct code code = snippet_code(snippet);
    AUTO_FREE struct site *sites = xcalloc(code.size + MAX_INSTRUCTION_BYTES, sizeof *sites);
    if (!mark_blocks(code, sites))
        return false;
    arch_emit_increment(&counted->bytes, block_counter_address(0));
    for (size_t offset = 0; offset < code.size; offset += arch_reach(code, offset).length) {
        sites[offset].place = counted->bytes.size;
        if (sites[offset].starts_block)
            start_part(snippet, offset, most_counters, counted);
        copy_instruction(code, offset, &sites[offset], counted);
    }
    sites[code.size].place = counted->bytes.size;
    for (size_t offset = 0; offset < code.size; offset++)
        if (sites[offset].branch)
            arch_aim_branch((uint8_t *)counted->bytes.data, counted->bytes.size,
                            sites[offset].branch, sites[arch_reach(code, offset).target].place);
    counted->reads_module = snippet->reads_module;
    return true;
}
