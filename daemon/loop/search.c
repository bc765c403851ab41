/* Every input starts as a size. A run that goes wrong names the inputs that it depended on, and
 * each of those is tried in other roles. The search goes on from whichever run got furthest. */
#include "loop/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    MAX_RUNS = 400,
    MAX_STEPS = 1500000,
    MAX_CHANGES = 64,
    /* Changes in a row that may get no further, since some gains take two. */
    MAX_IDLE_CHANGES = 2,
    /* Pointers that lead to pointers end in one that points to itself, as a list's would. */
    MAX_INDIRECTIONS = 3,
    ENTERED_SCORE = 1000000,
    SOUND_SCORE = 2,
    /* A run that shows a buffer to be an array starts again, and may then end sooner. */
    ARRAY_SCORE = 16,
    CALL_SIZE = 1024,
};

/* After the first, odd multiples of 16: rows of that length spread over all of a cache's sets. */
static const uint64_t SIZES[] = {64, 176, 336, 560, 1040, 2064, 4112, 8208, 20496};

/* A new role for one input or, with no place, a new size. */
struct change {
    struct place place;
    enum role role;
    uint64_t operand;
};

struct node {
    struct arguments arguments;
    uint64_t score;
    unsigned idle, change_count, next_change;
    struct change changes[MAX_CHANGES];
};

struct search {
    struct emulator *emulator;
    const struct target *target;
    bool ignores_exits;
    struct node *nodes;
    size_t node_count;
    struct finding *best;
    uint64_t best_merit;
    bool is_done;
};

static void offer(struct node *node, struct place place, enum role role, uint64_t operand)
{
    if (node->change_count < MAX_CHANGES)
        node->changes[node->change_count++] = (struct change){place, role, operand};
}

static unsigned indirections(const struct arguments *arguments, struct place place)
{
    for (unsigned i = 0; place.kind == PLACE_MEMORY && i < arguments->count; i++) {
        const struct argument *holder = &arguments->items[i];
        if (holder->role == ROLE_POINTER && !place_equals(holder->place, place) &&
            scratch_area_of(holder->operand) == scratch_area_of(place.where))
            return 1 + indirections(arguments, holder->place);
    }
    return 0;
}

static void offer_pointer(struct node *node, const struct argument *input)
{
    struct place place = input->place;
    uint64_t unused = ~node->arguments.areas & ((1ULL << SCRATCH_THREAD_AREA) - 1);
    if (input->role == ROLE_POINTER || input->role == ROLE_GIVEN || place.bytes != 8 || !unused)
        return;
    unsigned area = place.kind == PLACE_REGISTER && unused >> place.where & 1
                        ? (unsigned)place.where
                        : 63U - __builtin_clzll(unused);
    if (indirections(&node->arguments, place) >= MAX_INDIRECTIONS)
        area = scratch_area_of(place.where);
    offer(node, place, ROLE_POINTER, buffer_address(area));
}

static uint64_t in_each_lane(uint64_t value, unsigned bytes)
{
    return bytes < 8 ? value * (UINT64_MAX / low_bytes(UINT64_MAX, bytes)) : value;
}

static void offer_numbers(struct node *node, const struct argument *input, bool wants_small)
{
    static const uint64_t small[] = {0, 1, 8}, others[] = {8, 0, 1, 255, 3, UINT64_MAX};
    if (input->role == ROLE_GIVEN || input->role == ROLE_POINTER)
        return;
    if (input->place.kind == PLACE_ELEMENTS) {
        for (uint64_t value = 0; value < 2; value++)
            offer(node, input->place, ROLE_CONSTANT,
                  in_each_lane(value ^ !wants_small, input->place.bytes));
        offer(node, input->place, ROLE_CONSTANT, in_each_lane(27, input->place.bytes));
        if (input->place.bytes == 1) /* text, for a loop that stops at a blank */
            offer(node, input->place, ROLE_CONSTANT, in_each_lane('a', 1));
        return;
    }
    if (!wants_small && input->role != ROLE_END)
        offer(node, input->place, input->role == ROLE_SIZE ? ROLE_LARGER_SIZE : ROLE_SIZE, 0);
    for (size_t i = 0; i < (wants_small ? COUNT_OF(small) : COUNT_OF(others)); i++) {
        uint64_t value = (wants_small ? small : others)[i];
        if (input->role != ROLE_END)
            offer(node, input->place, ROLE_CONSTANT, value);
        else if (value > 1 && value < UINT64_MAX) /* as many bytes as suit any type */
            offer(node, input->place, ROLE_CONSTANT, input->operand + 8 * value);
    }
}

static void offer_sizes(struct node *node, const struct dry_run *run)
{
    if (!inputs_with_roles(&run->inputs, run->suspects, SIZED_ROLES))
        return;
    size_t next = 0;
    while (next < COUNT_OF(SIZES) && SIZES[next] <= node->arguments.size)
        next++;
    for (; next < COUNT_OF(SIZES); next += 3)
        offer(node, (struct place){0}, ROLE_SIZE, SIZES[next]);
}

#define FOR_EACH_INPUT(input, run, set)                                  \
    for (const struct argument *(input) = (run)->inputs.items;           \
         (input) < (run)->inputs.items + (run)->inputs.count; (input)++) \
        if ((set) >> ((input) - (run)->inputs.items) & 1)

static void offer_changes(struct node *node, const struct dry_run *run)
{
    bool wants_small = run->ending == ENDING_STRAY || run->ending == ENDING_TOO_LONG;
    if (run->ending == ENDING_MISMATCH) {
        FOR_EACH_INPUT (input, run, run->suspects)
            offer(node, input->place, ROLE_END, run->operand);
    }
    FOR_EACH_INPUT (input, run, run->bases)
        offer_pointer(node, input);
    if (run->ending == ENDING_LEFT || run->ending == ENDING_MISSED)
        offer_sizes(node, run);
    /* Last to first, since a bound mostly comes after what it bounds. */
    for (unsigned i = run->inputs.count; i-- > 0;)
        if (run->suspects >> i & 1 && run->ending != ENDING_MISMATCH)
            offer_numbers(node, &run->inputs.items[i], wants_small);
    FOR_EACH_INPUT (input, run, wants_small ? 0 : run->suspects)
        offer_pointer(node, input);
}

static bool apply(struct arguments *arguments, const struct change *change)
{
    if (!change->place.kind) {
        arguments->size = change->operand;
        return true;
    }
    unsigned i = 0;
    while (i < arguments->count && !place_equals(arguments->items[i].place, change->place))
        i++;
    if (i == MAX_ARGUMENTS)
        return false;
    arguments->count += i == arguments->count;
    arguments->items[i] = (struct argument){change->place, change->role, change->operand};
    if (change->role == ROLE_POINTER)
        arguments->areas |= 1ULL << scratch_area_of(change->operand);
    return true;
}

static bool holds_all(const struct arguments *a, const struct arguments *b)
{
    for (const struct argument *item = b->items; item < b->items + b->count; item++) {
        const struct argument *own = a->items;
        while (own < a->items + a->count && !place_equals(own->place, item->place))
            own++;
        if (own == a->items + a->count || own->role != item->role || own->operand != item->operand)
            return false;
    }
    return true;
}

static bool was_tried(const struct search *search, const struct arguments *arguments)
{
    for (size_t i = 0; i < search->node_count; i++) {
        const struct arguments *tried = &search->nodes[i].arguments;
        if (tried->size == arguments->size && tried->count == arguments->count &&
            holds_all(tried, arguments))
            return true;
    }
    return false;
}

/* With a larger size, each trip of an outer loop would do more, and soon leave the cache. */
static bool is_final(const struct search *search, const struct dry_run *run)
{
    if (run->ending != ENDING_LEFT)
        return run->ending == ENDING_ENOUGH;
    if (search->target->loop == NO_LOOP)
        return run->inner_bounds || !search->target->graph->loop_count;
    return run->trips >= 8 * FEWEST_TRIPS &&
           inputs_with_roles(&run->inputs, run->inner_bounds & run->suspects, SIZED_ROLES);
}

static void try_arguments(struct search *search, struct arguments arguments,
                          const struct node *parent)
{
    struct dry_run run;
    struct dry_run_options options = {&arguments, .ignores_exits = search->ignores_exits};
    for (emulator_run(search->emulator, &options, &run); run.ending == ENDING_ARRAY;
         emulator_run(search->emulator, &options, &run))
        arguments.arrays |= 1ULL << run.operand;

    uint64_t score = run.coverage + (run.has_entered ? ENTERED_SCORE + run.trips : 0) +
                     ARRAY_SCORE * (uint64_t)__builtin_popcountll(arguments.arrays);
    /* A loop that is left at its first test has avoided any fault only by doing nothing. */
    bool has_worked = run_is_sound(&run) && (run.trips > 1 || search->target->loop == NO_LOOP);
    uint64_t merit = has_worked ? SOUND_SCORE * ENTERED_SCORE + run.trips : score;
    search->is_done = is_final(search, &run);
    if (merit > search->best_merit || search->is_done || !parent) {
        search->best_merit = merit;
        *search->best = (struct finding){arguments, run};
    }
    unsigned idle = !parent || score > parent->score ? 0 : parent->idle + 1;
    struct node *node = &search->nodes[search->node_count++];
    *node = (struct node){arguments, score, idle, .change_count = 0};
    if (idle <= MAX_IDLE_CHANGES)
        offer_changes(node, &run);
}

/* A fault has an evident cure, so one that was reached by a change is followed up first. */
static struct node *most_promising(const struct search *search)
{
    struct node *best = NULL;
    for (struct node *node = search->nodes; node < search->nodes + search->node_count; node++) {
        if (node->next_change == node->change_count)
            continue;
        enum role role = node->changes[node->next_change].role;
        if (node->next_change == 0 && (role == ROLE_POINTER || role == ROLE_END))
            return node;
        if (!best || node->score > best->score)
            best = node;
    }
    return best;
}

static struct arguments first_arguments(const struct target *target, uint64_t size)
{
    struct arguments arguments = {size, .areas = 1ULL << arch_convention.stack_pointer};
    for (unsigned number = 0; number < arch_convention.general_count; number++)
        if (target->given_mask & 1U << number &&
            scratch_area_of(target->given[number]) < SCRATCH_AREAS)
            arguments.areas |= 1ULL << scratch_area_of(target->given[number]);
    return arguments;
}

static bool has_nested_loops(const struct target *target)
{
    const struct flow_graph *graph = target->graph;
    for (size_t i = 0; i < graph->loop_count; i++)
        if (graph->loops[i].has_inner &&
            graph->blocks[graph->loops[i].header].function == graph->blocks[target->start].function)
            return true;
    return false;
}

void search_arguments(struct emulator *emulator, const struct target *target, bool ignores_exits,
                      struct finding *best)
{
    AUTO_FREE struct node *nodes = xcalloc(MAX_RUNS, sizeof *nodes);
    struct search search = {emulator, target, ignores_exits, nodes, .best = best};
    uint64_t last_step = emulator_steps(emulator) + MAX_STEPS;
    bool is_flat_call = target->loop == NO_LOOP && !has_nested_loops(target);
    try_arguments(&search, first_arguments(target, is_flat_call ? CALL_SIZE : SIZES[0]), NULL);
    for (struct node *node; !search.is_done && search.node_count < MAX_RUNS &&
                            emulator_steps(emulator) < last_step &&
                            (node = most_promising(&search));) {
        struct arguments arguments = node->arguments;
        if (apply(&arguments, &node->changes[node->next_change++]) &&
            !was_tried(&search, &arguments))
            try_arguments(&search, arguments, node);
    }
}
