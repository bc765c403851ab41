/* native_find_strategy: the ways to run a loop for a known number of trips, from the one that
 * changes nothing to the one that changes most. */
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "loop/fresh_data.h"
#include "loop/native_state.h"

enum {
    MAX_PROLOGUE_BYTES = 128 * 1024,
    /* Short calls run in a row, so that they overlap as they would in a program. */
    STEPS_IN_A_ROW = 4000,
    MOST_CALLS = 32,
};

enum method {
    BY_VALUE,
    BY_COUNTDOWN,
    BY_STAYING, /* a countdown, and no other way out */
    BY_SHORT_COUNTDOWN,
    METHODS,
};

/* Each method from the function's start, then each from the loop's, and then a last resort. */
enum {
    LAST_ATTEMPT = 2 * METHODS
};

/* The blocks from which the loop can be reached, as far as the start leads to them. */
static bool find_prologue(struct native *native)
{
    const struct target *target = &native->target;
    const struct flow_graph *graph = target->graph;
    free(native->prologue);
    bool *prologue = native->prologue = xcalloc(graph->block_count, sizeof *prologue);
    AUTO_FREE bool *reaches = target_ways_to_header(target);
    AUTO_FREE bool *callees = xcalloc(graph->block_count, sizeof *callees);
    AUTO_FREE int *pending = xcalloc(graph->block_count, sizeof *pending);
    size_t count = 0, size = 0;
    if (target->start != target_header(target))
        prologue[pending[count++] = target->start] = true;
    while (count > 0) {
        const struct basic_block *block = &graph->blocks[pending[--count]];
        for (size_t i = 0; i < block->successor_count; i++) {
            int to = block->successors[i];
            if (reaches[to] && !prologue[to] && to != target_header(target))
                prologue[pending[count++] = to] = true;
        }
    }
    flow_add_callees(graph, prologue, callees);
    for (size_t i = 0; i < graph->block_count; i++) {
        prologue[i] |= callees[i];
        size += prologue[i] ? graph->blocks[i].span.end - graph->blocks[i].span.start : 0;
    }
    return size <= MAX_PROLOGUE_BYTES;
}

/* Whether what the user has set is what the loop reads, and not what the function does. */
static bool state_is_for_loop(const struct target *target, const struct dry_run *run)
{
    uint64_t set = target->given_mask | (uint64_t)target->given_vectors << FIRST_VECTOR;
    set = (set | run->set_by_setup) & ~(1ULL << arch_convention.stack_pointer);
    uint32_t arguments = target_arguments(target);
    uint64_t at_entry = (run->general_read & arguments) | (uint64_t)run->vectors_read
                                                              << FIRST_VECTOR;
    uint64_t overwritten = set & run->loop_read & run->written_before_loop & ~at_entry;
    return overwritten && (!(set & at_entry) || (uint32_t)overwritten & ~arguments);
}

static bool count_down(struct native *native, uint32_t trips, uint32_t fewest)
{
    native->bound = BOUND_BY_COUNTDOWN;
    native->counts[0] = (struct trip_count){.trips = trips / 2};
    native->counts[1] = (struct trip_count){.trips = trips};
    return trips >= fewest;
}

static bool try_method(struct native *native, struct emulator *emulator, enum method method)
{
    const struct dry_run *run = &native->finding.run;
    bool ignores_exits = method == BY_STAYING;
    if (method == BY_VALUE || ignores_exits != native->ignores_exits)
        search_arguments(emulator, &native->target, ignores_exits, &native->finding);
    native->ignores_exits = ignores_exits;
    if (!ignores_exits)
        native->own_trips = run->trips;
    if (!run_is_sound(run))
        return false;
    native->bound = BOUND_BY_VALUE;
    if (method == BY_VALUE)
        return trip_counts_find(emulator, &native->finding, native->counts);
    return count_down(native, run->trips - 1, method == BY_COUNTDOWN ? STEADY_TRIPS : 2);
}

static void start_at(struct native *native, int block)
{
    struct target *target = &native->target;
    target->start = block;
    target->is_called =
        block == native->function && flow_has_functions(target->graph, target->module);
}

/* What is wrong with the code or with the user's values, so that no other way would be honest. */
static bool check_finding(const struct native *native, struct error *error)
{
    const struct target *target = &native->target;
    const struct dry_run *run = &native->finding.run;
    int number = flow_block_at(target->graph, run->offset);
    const struct basic_block *block = number == NO_BLOCK ? NULL : &target->graph->blocks[number];
    int line = module_line_at(target->module, run->offset);
    if (run->ending == ENDING_TRAPPED && run->has_entered && block && block->leads_out &&
        native->measured[number]) {
        AUTO_FREE char *name =
            module_describe(target->module, (struct extent){block->last, block->span.end});
        return error_set_at(error, line ? "assembly_error" : "invalid_code", line,
                            "%s is a %s out of the snippet, and is reached; paste in the code that "
                            "it leads to, give data that avoid it, mark a region without it, or "
                            "time the whole function with `call`",
                            name, block->flow == FLOW_CALL ? "call" : "jump");
    }
    uint64_t given = inputs_with_roles(&run->inputs, run->suspects, ROLE_BIT(GIVEN));
    return run->ending != ENDING_MISSED || !given || given != run->suspects ||
           error_set_at(error, "loop_not_reached", line,
                        "with the registers that were given, the function goes past the loop "
                        "here; give other values, or choose another loop");
}

static bool find_call(struct native *native, struct error *error)
{
    start_at(native, native->function);
    native->target.is_called = true;
    AUTO_EMULATOR struct emulator *emulator = emulator_open(&native->target);
    search_arguments(emulator, &native->target, false, &native->finding);
    const struct dry_run *run = &native->finding.run;
    uint32_t calls = MIN(STEPS_IN_A_ROW / (run->steps + 1) + 1, MOST_CALLS);
    native->bound = BOUND_BY_CALLS;
    native->counts[0].trips = calls;
    native->counts[1].trips = 2 * calls;
    return check_finding(native, error);
}

/* With the state that any snippet would get. If that faults, the user learns where. */
static void take_last_resort(struct native *native)
{
    start_at(native, target_header(&native->target));
    find_prologue(native);
    native->finding = (struct finding){.run.general_read = native->analysis.general_used};
    native->ignores_exits = true;
    count_down(native, 4 * STEADY_TRIPS, 0);
}

/* Whether the loop may be entered from its function's start, as far as can be told yet. */
static bool allows_prologue(struct native *native)
{
    return find_prologue(native) && !native->carried;
}

static bool find_bound(struct native *native, struct error *error)
{
    struct target *target = &native->target;
    const struct dry_run *run = &native->finding.run;
    int header = target_header(target);
    for (; native->attempt < (native->function == header ? METHODS : LAST_ATTEMPT);
         native->attempt++) {
        enum method method = native->attempt % METHODS;
        start_at(native, native->attempt < METHODS ? native->function : header);
        bool is_bare = target->start == header, is_possible = allows_prologue(native) || is_bare;
        AUTO_EMULATOR struct emulator *emulator = emulator_open(target);
        bool found = is_possible && try_method(native, emulator, method);
        is_possible &= is_bare || !state_is_for_loop(target, run);
        if (found && is_possible)
            return true;
        if (is_possible && method == BY_VALUE && !check_finding(native, error))
            return false;
        if (!is_bare && !(is_possible && run->has_entered))
            native->attempt = METHODS - 1;
    }
    native->attempt = LAST_ATTEMPT;
    take_last_resort(native);
    return true;
}

bool native_find_strategy(struct native *native, struct code setup, struct error *error)
{
    bool is_call = native->target.loop == NO_LOOP;
    if (native->attempt > (is_call ? 0 : LAST_ATTEMPT) ||
        !(is_call ? find_call : find_bound)(native, error))
        return false;
    native->attempt++;
    fresh_data_arrange(native);
    native_choose_state(native, setup);
    return true;
}
