#include "snippet/flow.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "snippet/jump_tables.h"

enum {
    MAX_TABLE_TARGETS = 512,
    MAX_TABLE_EDGES = 1 << 18,
};

/* What is known of each byte of the module before blocks are made. */
enum {
    STARTS_BLOCK = 1,
    STARTS_FUNCTION = 2,
    HAS_LABEL = 4,
    HAS_NAME = 8, /* a label that is not a local one */
    IS_TARGET = 16,
};

struct builder {
    struct flow_graph *graph;
    const struct module *module;
    uint8_t *marks;
    size_t table_edges;
};

static bool has_target(enum flow flow)
{
    return flow == FLOW_CONDITIONAL || flow == FLOW_JUMP || flow == FLOW_CALL;
}

static void mark_labels(const struct builder *builder)
{
    const struct module *module = builder->module;
    for (size_t i = 0; i < module->label_count; i++) {
        const struct landmark *label = &module->labels[i];
        if (label_is_for_debugger(label->name))
            continue;
        uint8_t *mark = &builder->marks[label->offset];
        *mark |= STARTS_BLOCK | HAS_LABEL | (*label->name == '.' ? 0 : HAS_NAME);
        if (label->is_function && !strstr(label->name, ".cold"))
            *mark |= STARTS_FUNCTION;
    }
}

static void mark_branches(const struct builder *builder, struct extent section)
{
    builder->marks[section.start] |= STARTS_BLOCK;
    for (uint32_t offset = section.start; offset < section.end;) {
        struct reach reach = module_reach(builder->module, section, offset);
        if (has_target(reach.flow) && !module_leads_out(builder->module, offset, reach))
            builder->marks[reach.target] |=
                STARTS_BLOCK | IS_TARGET | (reach.flow == FLOW_CALL ? STARTS_FUNCTION : 0);
        offset += reach.length;
        if (reach.flow != FLOW_ONWARD && reach.flow != FLOW_PADDING)
            builder->marks[offset] |= STARTS_BLOCK;
    }
}

static void add_blocks(const struct builder *builder, struct extent section)
{
    struct flow_graph *graph = builder->graph;
    for (uint32_t offset = section.start; offset < section.end;) {
        uint8_t mark = builder->marks[offset];
        if (mark & STARTS_BLOCK)
            *APPEND(graph->blocks, graph->block_count) =
                (struct basic_block){.span.start = offset,
                                     .is_padding = true,
                                     .is_labelled = mark & HAS_LABEL,
                                     .is_entry = mark & STARTS_FUNCTION,
                                     .taken = NO_BLOCK,
                                     .next = NO_BLOCK,
                                     .function = NO_BLOCK,
                                     .loop = NO_LOOP};
        struct basic_block *block = &graph->blocks[graph->block_count - 1];
        struct reach reach = module_reach(builder->module, section, offset);
        block->last = offset;
        block->span.end = offset += reach.length;
        block->flow = reach.is_indirect_call ? FLOW_CALL : reach.flow;
        block->is_indirect = reach.is_indirect;
        block->is_padding &= reach.flow == FLOW_PADDING;
        block->instruction_count++;
        graph->has_return |= reach.flow == FLOW_RETURN;
    }
}

int flow_block_at(const struct flow_graph *graph, int64_t offset)
{
    size_t low = 0, high = graph->block_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (graph->blocks[middle].span.end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < graph->block_count && graph->blocks[low].span.start <= offset ? (int)low
                                                                               : NO_BLOCK;
}

static int block_starting_at(const struct flow_graph *graph, int64_t offset)
{
    int block = flow_block_at(graph, offset);
    return block != NO_BLOCK && graph->blocks[block].span.start == offset ? block : NO_BLOCK;
}

/* Compilers put unrelated code straight after a call of one of these. */
static bool never_returns(const struct loose_end *callee)
{
    static const char *const parts[] = {"abort", "__assert", "_chk_fail", "throw",  "panic",
                                        "_fail", "_Unwind_", "terminate", "longjmp"};
    for (size_t i = 0; callee && i < COUNT_OF(parts); i++)
        if (strstr(callee->name, parts[i]))
            return true;
    return callee && strcmp(callee->name + strspn(callee->name, "_"), "exit") == 0;
}

static void link_block(const struct builder *builder, struct basic_block *block)
{
    struct reach reach = module_reach(builder->module, block->span, block->last);
    const struct loose_end *callee =
        module_loose_end_in(builder->module, (struct extent){block->last, block->span.end});
    block->leads_out = has_target(reach.flow)
                           ? module_leads_out(builder->module, block->last, reach)
                           : block->is_indirect && callee;
    if (has_target(reach.flow) && !block->leads_out)
        block->taken = block_starting_at(builder->graph, reach.target);
    bool goes_on = block->flow == FLOW_CALL ? !never_returns(callee) : block->flow < FLOW_JUMP;
    if (goes_on)
        block->next = block_starting_at(builder->graph, block->span.end);
}

/* A jump to another function is a tail call, and no code runs into one from above. */
static void add_edge(struct flow_graph *graph, struct basic_block *from, int to)
{
    if (to != NO_BLOCK && (to == from->function || !graph->blocks[to].is_entry) &&
        (graph->blocks[to].function == NO_BLOCK || graph->blocks[to].function == from->function))
        *APPEND(from->successors, from->successor_count) = to;
}

static bool starts_function(const struct builder *builder, int block)
{
    return builder->marks[builder->graph->blocks[block].span.start] & (STARTS_FUNCTION | HAS_NAME);
}

/* Without its table, a jump is taken to reach any label of the function that no branch names. */
static void add_guessed_edges(struct builder *builder, int from)
{
    struct flow_graph *graph = builder->graph;
    int first = from;
    while (first > 0 && first > from - MAX_TABLE_TARGETS && !starts_function(builder, first))
        first--;
    for (int to = first + 1; to < (int)graph->block_count && !starts_function(builder, to) &&
                             to < from + MAX_TABLE_TARGETS;
         to++) {
        const struct basic_block *block = &graph->blocks[to];
        bool follows_jump = block[-1].next != to || block[-1].is_padding;
        bool is_target = builder->marks[block->span.start] & IS_TARGET;
        if (block->is_labelled && !is_target && (follows_jump || to > from) &&
            builder->table_edges++ < MAX_TABLE_EDGES)
            add_edge(graph, &graph->blocks[from], to);
    }
}

static void add_function(struct builder *builder, int entry, int *pending)
{
    struct flow_graph *graph = builder->graph;
    graph->blocks[entry].is_entry = true;
    graph->blocks[entry].function = pending[0] = entry;
    for (size_t count = 1; count > 0;) {
        int number = pending[--count];
        struct basic_block *block = &graph->blocks[number];
        add_edge(graph, block, block->next);
        if (block->flow != FLOW_CALL)
            add_edge(graph, block, block->taken);
        for (size_t i = 0; i < block->case_count; i++)
            add_edge(graph, block, block->cases[i]);
        if (block->flow != FLOW_CALL && block->is_indirect && !block->leads_out &&
            !block->case_count)
            add_guessed_edges(builder, number);
        for (size_t i = 0; i < block->successor_count; i++) {
            struct basic_block *successor = &graph->blocks[block->successors[i]];
            if (successor->function == NO_BLOCK)
                pending[count++] = block->successors[i];
            successor->function = entry;
        }
    }
}

/* Known functions come first. Then whatever they do not reach starts one of its own. */
static void add_functions(struct builder *builder)
{
    struct flow_graph *graph = builder->graph;
    AUTO_FREE int *pending = xcalloc(graph->block_count + 1, sizeof *pending);
    if (graph->block_count && !graph->blocks[0].is_padding)
        graph->blocks[0].is_entry |= !builder->module->has_functions;
    for (size_t i = 0; i < graph->block_count; i++)
        if (graph->blocks[i].is_entry)
            add_function(builder, (int)i, pending);
    for (size_t i = 0; i < graph->block_count; i++)
        if (graph->blocks[i].function == NO_BLOCK && !graph->blocks[i].is_padding)
            add_function(builder, (int)i, pending);
}

void flow_graph_build(struct flow_graph *graph, const struct module *module)
{
    AUTO_FREE uint8_t *marks = xcalloc(module->bytes.size + MAX_INSTRUCTION_BYTES, 1);
    struct builder builder = {graph, module, marks, 0};
    mark_labels(&builder);
    for (size_t i = 0; i < module->code_count; i++)
        mark_branches(&builder, module->code[i]);
    for (size_t i = 0; i < module->code_count; i++)
        add_blocks(&builder, module->code[i]);
    for (size_t i = 0; i < graph->block_count; i++)
        link_block(&builder, &graph->blocks[i]);
    jump_tables_read(graph, module);
    add_functions(&builder);
    flow_find_loops(graph);
}

bool flow_loop_holds(const struct flow_graph *graph, int loop, int block)
{
    int inner = block == NO_BLOCK ? NO_LOOP : graph->blocks[block].loop;
    while (inner != NO_LOOP && inner != loop)
        inner = graph->loops[inner].parent;
    return inner != NO_LOOP;
}

static void add_reached(const struct flow_graph *graph, int *pending, size_t count, bool *reached)
{
    while (count > 0) {
        const struct basic_block *block = &graph->blocks[pending[--count]];
        for (size_t i = 0; i <= block->successor_count; i++) {
            int to = i < block->successor_count ? block->successors[i] : block->taken;
            if (to != NO_BLOCK && !reached[to])
                reached[pending[count++] = to] = true;
        }
    }
}

void flow_add_reached(const struct flow_graph *graph, int block, bool *reached)
{
    AUTO_FREE int *pending = xcalloc(graph->block_count + 1, sizeof *pending);
    reached[pending[0] = block] = true;
    add_reached(graph, pending, 1, reached);
}

void flow_add_callees(const struct flow_graph *graph, const bool *callers, bool *callees)
{
    AUTO_FREE int *pending = xcalloc(graph->block_count + 1, sizeof *pending);
    size_t count = 0;
    int pointer_caller = NO_BLOCK; /* a call through a pointer may reach any other function */
    for (size_t i = 0; i < graph->block_count; i++) {
        const struct basic_block *block = &graph->blocks[i];
        if (!callers[i] || block->flow != FLOW_CALL)
            continue;
        if (block->taken != NO_BLOCK && !callees[block->taken])
            callees[pending[count++] = block->taken] = true;
        if (block->is_indirect && !block->leads_out)
            pointer_caller = block->function;
    }
    for (int i = 0; pointer_caller != NO_BLOCK && i < (int)graph->block_count; i++)
        if (graph->blocks[i].is_entry && i != pointer_caller && !callees[i])
            callees[pending[count++] = i] = true;
    add_reached(graph, pending, count, callees);
}

void flow_graph_free(struct flow_graph *graph)
{
    for (size_t i = 0; i < graph->block_count; i++) {
        free(graph->blocks[i].successors);
        free(graph->blocks[i].cases);
    }
    free(graph->blocks);
    free(graph->loops);
    *graph = (struct flow_graph){0};
}
