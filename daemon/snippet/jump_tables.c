/* The block that jumps is evaluated once for each index. Registers that earlier code loaded with an
 * address hold that, and all else that is not known is taken for the index. */
#include "snippet/jump_tables.h"

#include <stdlib.h>
#include <string.h>

#include "arch/layout.h"
#include "arch/operation.h"
#include "base/memory.h"

enum {
    MAX_CASES = 1024,
    MAX_JUMP_INSTRUCTIONS = 16, /* the last of a block; what comes before them is scanned */
    MAX_EVALUATIONS = 1 << 16,
};

struct machine_state {
    uint64_t values[HOLDERS];
    bool is_known[HOLDERS];
    uint64_t entry, destination; /* the last address that was read in the module, and the jump's */
};

struct table {
    int block;
    uint32_t start;                   /* of the instructions to evaluate */
    uint64_t registers[FIRST_VECTOR]; /* 0 where not known */
    uint32_t zeros;                   /* a mask of those that are known to be 0 after all */
    uint64_t address;
};

static bool is_in_module(const struct module *module, uint64_t address, unsigned bytes)
{
    uint64_t offset = address - MODULE_ADDRESS;
    return offset < module->bytes.size && bytes <= module->bytes.size - offset;
}

static void evaluate(const struct module *module, const struct operation *operation, uint64_t index,
                     struct machine_state *state)
{
    uint64_t a = state->values[operation->a], result = 0;
    bool is_known = state->is_known[operation->a] && state->is_known[operation->b];
    if (operation->opcode == OP_JUMP) {
        state->destination = a;
    } else if (operation->opcode != OP_LOAD) {
        result = operation_result(operation, a, state->values[operation->b]);
        is_known &= operation->opcode < OP_UNKNOWN;
    } else if (operation->bytes <= sizeof result && is_in_module(module, a, operation->bytes)) {
        memcpy(&result, module->bytes.data + (a - MODULE_ADDRESS), operation->bytes);
        state->entry = a;
    } else {
        result = index;
        is_known = false;
    }
    state->values[operation->to] = result;
    state->is_known[operation->to] = is_known;
}

/* Returns the offset of the next. */
static uint32_t step(const struct module *module, uint32_t offset, uint64_t index,
                     struct machine_state *state)
{
    struct extent whole = {0, module->bytes.size};
    struct operations operations;
    arch_lift(module_code(module, whole), offset, MODULE_ADDRESS, &operations);
    for (unsigned i = 0; i < operations.count; i++)
        evaluate(module, &operations.items[i], index, state);
    return offset + module_reach(module, whole, offset).length;
}

/* The block of that case, or NO_BLOCK. `*entry` gets the address of its entry. */
static int case_of(const struct flow_graph *graph, const struct module *module,
                   const struct table *table, uint64_t index, uint64_t *entry)
{
    struct machine_state state = {0};
    for (unsigned i = 0; i < FIRST_VECTOR; i++)
        state.values[i] =
            table->registers[i] || table->zeros >> i & 1 ? table->registers[i] : index;
    for (uint32_t offset = table->start; offset < graph->blocks[table->block].span.end;)
        offset = step(module, offset, index, &state);
    int64_t offset = (int64_t)(state.destination - MODULE_ADDRESS);
    int to = flow_block_at(graph, offset);
    *entry = state.entry;
    return to != NO_BLOCK && state.entry && graph->blocks[to].span.start == offset &&
                   !graph->blocks[to].is_entry
               ? to
               : NO_BLOCK;
}

static bool is_table(const struct flow_graph *graph, const struct module *module,
                     struct table *table)
{
    uint64_t second;
    return case_of(graph, module, table, 0, &table->address) != NO_BLOCK &&
           case_of(graph, module, table, 1, &second) != NO_BLOCK && second > table->address;
}

/* Code is scanned in the order of the text, so a write that spoils an address may lie on another
 * path. The last address of each register is therefore the second guess. The third is for MSVC,
 * which adds the image's base, and that is 0 here. */
struct scan {
    struct machine_state state;
    uint64_t current[FIRST_VECTOR], last[FIRST_VECTOR];
    uint32_t zeros;
};

static uint32_t scan_instruction(const struct module *module, uint32_t offset, struct scan *scan)
{
    offset = step(module, offset, 0, &scan->state);
    scan->zeros = 0;
    for (unsigned i = 0; i < FIRST_VECTOR; i++) {
        scan->zeros |= (uint32_t)(scan->state.is_known[i] && !scan->state.values[i]) << i;
        bool is_address = scan->state.is_known[i] && is_in_module(module, scan->state.values[i], 1);
        scan->current[i] = is_address ? scan->state.values[i] : 0;
        scan->last[i] = is_address ? scan->current[i] : scan->last[i];
    }
    return offset;
}

static bool is_switch(const struct basic_block *block)
{
    return block->is_indirect && block->flow != FLOW_CALL && !block->leads_out;
}

static struct table *find_tables(const struct flow_graph *graph, const struct module *module,
                                 size_t *count)
{
    struct table *tables = NULL;
    struct scan scan = {.state.is_known[ZERO] = true};
    for (int i = 0; i < (int)graph->block_count; i++) {
        const struct basic_block *block = &graph->blocks[i];
        uint32_t offset = block->span.start;
        for (uint32_t left = block->instruction_count; left > MAX_JUMP_INSTRUCTIONS; left--)
            offset = scan_instruction(module, offset, &scan);
        for (int guess = 0; guess < 3 && is_switch(block) && *count < MAX_CASES; guess++) {
            struct table table = {i, offset, .zeros = guess == 2 ? scan.zeros : 0};
            memcpy(table.registers, guess == 1 ? scan.last : scan.current, sizeof table.registers);
            if (is_table(graph, module, &table)) {
                *APPEND(tables, *count) = table;
                break;
            }
        }
        while (offset < block->span.end)
            offset = scan_instruction(module, offset, &scan);
    }
    return tables;
}

static bool starts_table(const struct table *tables, size_t count, uint64_t address)
{
    for (size_t i = 0; i < count; i++)
        if (tables[i].address == address)
            return true;
    return false;
}

void jump_tables_read(struct flow_graph *graph, const struct module *module)
{
    bool has_switch = false;
    for (size_t i = 0; i < graph->block_count; i++)
        has_switch |= is_switch(&graph->blocks[i]);
    size_t count = 0, evaluations = 0;
    AUTO_FREE struct table *tables = has_switch ? find_tables(graph, module, &count) : NULL;
    for (size_t i = 0; i < count && evaluations < MAX_EVALUATIONS; i++) {
        struct basic_block *block = &graph->blocks[tables[i].block];
        for (uint64_t index = 0, entry; index < MAX_CASES; index++, evaluations++) {
            int to = case_of(graph, module, &tables[i], index, &entry);
            if (to == NO_BLOCK || (index && starts_table(tables, count, entry)))
                break;
            *APPEND(block->cases, block->case_count) = to;
        }
    }
}
