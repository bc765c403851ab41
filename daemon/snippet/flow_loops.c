/* flow_find_loops. A loop is a strongly connected set of blocks, and its inner loops are those that
 * remain without the edges to its header. Unlike dominators, that finds loops with several entries,
 * which compilers do emit. */
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "snippet/flow.h"

enum {
    MAX_DEPTH = 16
};

/* The state of Tarjan's algorithm, for each block. */
struct visit {
    unsigned order, lowest; /* from 1 */
    size_t edge;            /* the next to follow */
    int caller, below;      /* on the path, and on the stack */
    bool is_stacked;
};

struct search {
    struct flow_graph *graph;
    struct visit *visits;
    unsigned depth, order;
    int top;
};

static unsigned depth_of(const struct flow_graph *graph, int block)
{
    int loop = graph->blocks[block].loop;
    return loop == NO_LOOP ? 0 : graph->loops[loop].depth;
}

static bool is_followed(const struct flow_graph *graph, int from, int to)
{
    int loop = graph->blocks[from].loop;
    return graph->blocks[to].loop == loop && (loop == NO_LOOP || graph->loops[loop].header != to);
}

static bool leads_to_itself(const struct flow_graph *graph, int number)
{
    const struct basic_block *block = &graph->blocks[number];
    for (size_t i = 0; i < block->successor_count; i++)
        if (block->successors[i] == number)
            return is_followed(graph, number, number);
    return false;
}

/* The block through which the search entered a component is its header. */
static void close_component(struct search *search, int header)
{
    struct flow_graph *graph = search->graph;
    struct loop *loop = NULL;
    if (search->top != header || leads_to_itself(graph, header)) {
        int parent = graph->blocks[header].loop;
        if (parent != NO_LOOP)
            graph->loops[parent].has_inner = true;
        loop = APPEND(graph->loops, graph->loop_count);
        *loop =
            (struct loop){header, parent, search->depth + 1, .span = graph->blocks[header].span};
    }
    for (int member = NO_BLOCK; member != header;) {
        member = search->top;
        search->top = search->visits[member].below;
        search->visits[member].is_stacked = false;
        if (!loop)
            continue;
        struct basic_block *block = &graph->blocks[member];
        block->loop = (int)(loop - graph->loops);
        loop->span.start = MIN(loop->span.start, block->span.start);
        loop->span.end = MAX(loop->span.end, block->span.end);
        loop->instruction_count += block->instruction_count;
    }
}

static int enter(struct search *search, int block, int caller)
{
    search->order++;
    search->visits[block] =
        (struct visit){search->order, search->order, 0, caller, search->top, true};
    return search->top = block;
}

static void search_from(struct search *search, int root)
{
    for (int at = enter(search, root, NO_BLOCK); at != NO_BLOCK;) {
        const struct basic_block *block = &search->graph->blocks[at];
        struct visit *visit = &search->visits[at];
        if (visit->edge < block->successor_count) {
            int to = block->successors[visit->edge++];
            if (is_followed(search->graph, at, to) && !search->visits[to].order)
                at = enter(search, to, at);
            else if (is_followed(search->graph, at, to) && search->visits[to].is_stacked)
                visit->lowest = MIN(visit->lowest, search->visits[to].order);
            continue;
        }
        if (visit->lowest == visit->order)
            close_component(search, at);
        at = visit->caller;
        if (at != NO_BLOCK)
            search->visits[at].lowest = MIN(search->visits[at].lowest, visit->lowest);
    }
}

static void find_loops_at(struct flow_graph *graph, unsigned depth)
{
    AUTO_FREE struct visit *visits = xcalloc(graph->block_count + 1, sizeof *visits);
    struct search search = {graph, visits, depth, .top = NO_BLOCK};
    for (int i = 0; i < (int)graph->block_count; i++) {
        const struct basic_block *block = &graph->blocks[i];
        bool is_root =
            block->loop == NO_LOOP ? block->is_entry : graph->loops[block->loop].header == i;
        if (is_root && depth_of(graph, i) == depth && !visits[i].order)
            search_from(&search, i);
    }
}

static void note_exits(struct flow_graph *graph)
{
    for (size_t i = 0; i < graph->block_count; i++) {
        const struct basic_block *block = &graph->blocks[i];
        for (int loop = block->loop; loop != NO_LOOP && block->flow == FLOW_CONDITIONAL;
             loop = graph->loops[loop].parent)
            graph->loops[loop].has_exit |= !flow_loop_holds(graph, loop, block->taken) ||
                                           !flow_loop_holds(graph, loop, block->next);
    }
}

void flow_find_loops(struct flow_graph *graph)
{
    size_t found = SIZE_MAX;
    for (unsigned depth = 0; depth < MAX_DEPTH && found != graph->loop_count; depth++) {
        found = graph->loop_count;
        find_loops_at(graph, depth);
    }
    note_exits(graph);
}
