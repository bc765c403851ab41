#include "snippet/loop_choices.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arch/layout.h"
#include "arch/operation.h"
#include "base/memory.h"
#include "base/text.h"
#include "snippet/symbol_name.h"

enum {
    MAX_LOOPS = 1024,
    MAX_NAME_BYTES = 200,
    /* How many trips an inner loop is taken to make for each one of the loop around it. */
    TRIPS_PER_LEVEL = 8,
    /* A vector loop comes with an unrolled scalar one, for arrays that overlap. */
    VECTOR_WEIGHT = 4,
};

static char *printable_copy(const char *name)
{
    char *copy = xstrndup(name, MAX_NAME_BYTES);
    text_make_printable(copy);
    return copy;
}

/* Of the labels at an offset, the one that a branch would use or, for a function, its symbol. */
static const char *label_at(const struct module *module, uint32_t offset, bool of_function)
{
    const struct landmark *last = landmark_before(module->labels, module->label_count, offset);
    const char *best = NULL;
    int best_rank = 0;
    for (size_t i = last ? last - module->labels + 1 : 0;
         i-- > 0 && module->labels[i].offset == offset;) {
        const struct landmark *label = &module->labels[i];
        int rank = of_function ? (*label->name != '.') * (1 + label->is_function)
                               : 1 + !label_is_for_debugger(label->name);
        if (rank > best_rank) {
            best = label->name;
            best_rank = rank;
        }
    }
    return best;
}

static const char *symbol_of(const struct module *module, const struct flow_graph *graph, int entry)
{
    return label_at(module, graph->blocks[entry].span.start, true);
}

char *function_name(const struct module *module, const struct flow_graph *graph, int entry)
{
    const char *symbol = symbol_of(module, graph, entry);
    AUTO_FREE char *name = symbol ? symbol_demangle(symbol) : NULL;
    return name ? printable_copy(name) : NULL;
}

/* Its instructions and the bytes that they move, so that a vector loop outweighs its leftovers. */
static double work_of(const struct module *module, const struct basic_block *block)
{
    double work = block->instruction_count;
    struct code code = module_code(module, (struct extent){0, block->span.end});
    for (uint32_t offset = block->span.start; offset < block->span.end;
         offset += arch_reach(code, offset).length) {
        struct operations operations;
        arch_lift(code, offset, MODULE_ADDRESS, &operations);
        for (unsigned i = 0; i < operations.count; i++)
            if (operations.items[i].opcode == OP_LOAD || operations.items[i].opcode == OP_STORE)
                work +=
                    operations.items[i].bytes * (operations.items[i].bytes > 8 ? VECTOR_WEIGHT : 1);
    }
    return work;
}

/* For each loop. One that holds or calls another has less weight than any that does not. */
static double *weigh_loops(const struct module *module, const struct flow_graph *graph)
{
    double *weights = xcalloc(graph->loop_count + 1, sizeof *weights);
    AUTO_FREE bool *has_loops = xcalloc(graph->block_count + 1, sizeof *has_loops);
    AUTO_FREE bool *calls_loop = xcalloc(graph->loop_count + 1, sizeof *calls_loop);
    for (size_t i = 0; i < graph->loop_count; i++)
        has_loops[graph->blocks[graph->loops[i].header].function] = true;
    for (size_t i = 0; i < graph->block_count; i++) {
        const struct basic_block *block = &graph->blocks[i];
        if (block->loop == NO_LOOP)
            continue;
        weights[block->loop] += work_of(module, block);
        calls_loop[block->loop] |=
            block->flow == FLOW_CALL &&
            (block->leads_out || (block->taken != NO_BLOCK && has_loops[block->taken]));
    }
    for (size_t i = 0; i < graph->loop_count; i++) {
        weights[i] *= pow(TRIPS_PER_LEVEL, graph->loops[i].depth - 1);
        if (graph->loops[i].has_inner || calls_loop[i])
            weights[i] /= weights[i] + 1;
    }
    return weights;
}

static void name_loop(struct choice *choice, const struct module *module,
                      const struct flow_graph *graph)
{
    uint32_t header = graph->blocks[graph->loops[choice->loop].header].span.start;
    const char *label = label_at(module, header, false);
    const char *first = label_at(module, choice->span.start, false);
    if (!label || (first && label_is_for_debugger(label)))
        label = first;
    AUTO_FREE char *name = symbol_demangle(label ? label : "");
    choice->name = printable_copy(name);
    if (label != symbol_of(module, graph, choice->entry))
        choice->function = function_name(module, graph, choice->entry);
}

static int by_end(const void *a, const void *b)
{
    const struct choice *left = a, *right = b;
    if (left->span.end != right->span.end)
        return left->span.end > right->span.end ? 1 : -1;
    return (int)right->depth - (int)left->depth;
}

void loop_choices_list(struct choices *choices, const struct module *module,
                       const struct flow_graph *graph)
{
    AUTO_FREE double *weights = weigh_loops(module, graph);
    for (int i = 0; i < (int)graph->loop_count; i++) {
        const struct loop *loop = &graph->loops[i];
        *APPEND(choices->items, choices->count) =
            (struct choice){.kind = CHOICE_LOOP,
                            .span = loop->span,
                            .instruction_count = loop->instruction_count,
                            .entry = graph->blocks[loop->header].function,
                            .loop = i,
                            .depth = loop->depth,
                            .weight = weights[i]};
    }
    if (choices->count)
        qsort(choices->items, choices->count, sizeof *choices->items, by_end);
    choices->count = choices->count < MAX_LOOPS ? choices->count : MAX_LOOPS;
    for (size_t i = 0; i < choices->count; i++) {
        struct choice *loop = &choices->items[i];
        name_loop(loop, module, graph);
        loop->is_main = loop == loop_choices_main(choices, loop->entry);
    }
}

const struct choice *loop_choices_main(const struct choices *choices, int entry)
{
    const struct choice *best = NULL;
    for (size_t i = 0; i < choices->count; i++) {
        const struct choice *loop = &choices->items[i];
        if ((entry == NO_BLOCK || loop->entry == entry) && (!best || loop->weight > best->weight))
            best = loop;
    }
    return best;
}

const struct choice *loop_choices_at_label(const struct choices *choices,
                                           const struct choice_query *query, const char *label)
{
    const struct module *module = query->module;
    for (size_t i = 0; i < module->label_count; i++) {
        int block = strcmp(module->labels[i].name, label) == 0
                        ? flow_block_at(query->graph, module->labels[i].offset)
                        : NO_BLOCK;
        for (size_t j = 0; block != NO_BLOCK && j < choices->count; j++)
            if (choices->items[j].loop == query->graph->blocks[block].loop)
                return &choices->items[j];
    }
    return NULL;
}

size_t functions_named(const struct choice_query *query, const char *name, int *entry)
{
    enum name_match best = MATCH_PARTIAL;
    size_t count = 0;
    for (int i = 0; i < (int)query->graph->block_count && *name; i++) {
        const char *symbol =
            query->graph->blocks[i].is_entry ? symbol_of(query->module, query->graph, i) : NULL;
        enum name_match match = symbol ? symbol_match(symbol, name) : MATCH_NONE;
        if (match < best)
            continue;
        count = match > best ? 1 : count + 1;
        best = match;
        *entry = i;
    }
    return count;
}
