#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "loop/emulator.h"

enum {
    /* What a loop may touch and stay in any first-level TLB. */
    CACHED_PAGES = 32,
    MOST_TRIPS = 4096,
    USUAL_CACHE_BYTES = 32 * 1024,
    LARGEST_CACHE_BYTES = 64 * 1024,
    ENOUGH_STEPS = 60000,
    MAX_STEPS = 400000,
    /* An inner loop whose condition is not known is taken to end after this many trips. */
    GUESSED_TRIPS = 8,
    COLD_PATH_BLOCKS = 4,
    LONG_STREAK = 16, /* random addresses never make one */
};

/* The stack pointer at the first instruction. */
static uint64_t target_stack(const struct target *target)
{
    unsigned number = arch_convention.stack_pointer;
    uint64_t stack =
        target->given_mask & 1U << number ? target->given[number] : scratch_pointer(number);
    return stack - (arch_convention.link_register < 0 && target->is_called ? sizeof stack : 0);
}

bool *target_ways_to_header(const struct target *target)
{
    const struct flow_graph *graph = target->graph;
    bool *reaches = xcalloc(graph->block_count, sizeof *reaches);
    if (target->loop != NO_LOOP)
        reaches[target_header(target)] = true;
    /* Code runs mostly forward, so a few sweeps backward settle it. */
    for (int sweep = 0, changed = 1; changed && sweep < 64; sweep++) {
        changed = 0;
        for (size_t i = graph->block_count; i-- > 0;)
            for (size_t j = 0; !reaches[i] && j < graph->blocks[i].successor_count; j++)
                changed |= reaches[i] = reaches[graph->blocks[i].successors[j]];
    }
    return reaches;
}

/* What a loop may touch and stay in the first-level cache, beside the harness's own lines. The C
 * library gives 0 where it does not know the size. */
static unsigned cached_lines(void)
{
    long bytes = sysconf(_SC_LEVEL1_DCACHE_SIZE);
    return MIN(MAX(bytes, USUAL_CACHE_BYTES), LARGEST_CACHE_BYTES) / CACHE_LINE_BYTES * 5 / 8;
}

struct emulator *emulator_open(const struct target *target)
{
    struct emulator *emulator = xcalloc(1, sizeof *emulator);
    emulator->target = emulator->memory.target = target;
    emulator->cached_lines = cached_lines();
    emulator->reaches_header = target_ways_to_header(target);
    emulator->lifted = xcalloc(target->module->bytes.size + 1, sizeof(struct lifted *));
    return emulator;
}

void emulator_close(struct emulator **emulator)
{
    for (size_t i = 0; i < (*emulator)->lifted_count; i++)
        free((*emulator)->lifted[(*emulator)->lifted_offsets[i]]);
    free((*emulator)->lifted);
    free((*emulator)->lifted_offsets);
    free((*emulator)->reaches_header);
    emulated_memory_free(&(*emulator)->memory);
    free(*emulator);
}

uint64_t emulator_steps(const struct emulator *emulator)
{
    return emulator->steps;
}

static struct lifted *translate(struct emulator *emulator, uint32_t offset)
{
    const struct module *module = emulator->target->module;
    struct extent whole = {0, module->bytes.size};
    struct operations operations;
    arch_lift(module_code(module, whole), offset, MODULE_ADDRESS, &operations);
    size_t size = operations.count * sizeof *operations.items;
    struct lifted *instruction = xcalloc(1, sizeof *instruction + size);
    instruction->reach = module_reach(module, whole, offset);
    instruction->block = flow_block_at(emulator->target->graph, offset);
    instruction->count = operations.count;
    memcpy(instruction->operations, operations.items, size);
    *APPEND(emulator->lifted_offsets, emulator->lifted_count) = offset;
    return emulator->lifted[offset] = instruction;
}

/* NULL where there is no code. */
static struct lifted *fetch(struct emulator *emulator, uint64_t offset)
{
    if (offset >= emulator->target->module->bytes.size)
        return NULL;
    struct lifted *instruction =
        emulator->lifted[offset] ? emulator->lifted[offset] : translate(emulator, offset);
    if (instruction->run_number != emulator->run_number) {
        instruction->run_number = emulator->run_number;
        instruction->guesses = instruction->went_to = 0;
        instruction->access = (struct access_history){0};
        emulator->run->coverage++;
    }
    return instruction->block != NO_BLOCK || emulator->is_in_setup ? instruction : NULL;
}

static void set_registers(struct emulator *emulator)
{
    const struct target *target = emulator->target;
    memset(emulator->holders, 0, sizeof emulator->holders);
    for (unsigned holder = FIRST_VECTOR; holder < FLAGS; holder++)
        emulator->holders[holder].is_guessed = true;
    for (unsigned i = 0; i < arch_convention.general_count; i++) {
        unsigned number = arch_convention.order[i];
        bool is_given = target->given_mask & 1U << number;
        struct argument input = {
            {number, PLACE_REGISTER, 8}, is_given ? ROLE_GIVEN : ROLE_SIZE, target->given[number]};
        emulator->holders[number] =
            number == arch_convention.stack_pointer
                ? (struct value){.bits = emulator->memory.entry_stack = target_stack(target)}
                : inputs_read(&emulator->run->inputs, emulator->options->arguments, input);
    }
}

static void enter_loop(struct emulator *emulator)
{
    const struct dry_run_options *options = emulator->options;
    for (unsigned i = 0; i < options->assignment_count; i++) {
        struct place place = options->assignments[i].place;
        if (place.kind == PLACE_REGISTER)
            emulator->holders[place.where] = (struct value){
                options->assignments[i].value, emulator->holders[place.where].sources,
                .bases = emulator->holders[place.where].bases};
        else
            emulated_memory_store(&emulator->memory, place.where, place.bytes,
                                  (struct value){.bits = options->assignments[i].value});
    }
    for (unsigned holder = 0; holder <= FLAGS; holder++) {
        struct value *value = &emulator->holders[holder];
        value->origins[0] = (struct place){holder, holder < FIRST_VECTOR ? PLACE_REGISTER : 0, 8};
        value->origins[1] = (struct place){0};
        value->has_gap = false;
    }
    emulator->run->written_before_loop = emulator->written;
    emulator->written_in_loop = 0;
    emulator->memory.is_in_loop = emulator->run->has_entered = true;
    memset(&emulator->lines, 0, sizeof emulator->lines);
    memset(&emulator->pages, 0, sizeof emulator->pages);
}

static void start_trip(struct emulator *emulator)
{
    struct dry_run *run = emulator->run;
    if (!run->has_entered)
        enter_loop(emulator);
    bool is_large = emulator->lines.count >= emulator->cached_lines ||
                    emulator->pages.count >= CACHED_PAGES || run->loop_steps >= ENOUGH_STEPS ||
                    run->trips >= MOST_TRIPS;
    bool is_enough = emulator->options->trips ? run->trips == emulator->options->trips
                                              : is_large && run->trips >= FEWEST_TRIPS;
    if (is_enough || emulator->options->stops_at_header)
        emulator_end(emulator, ENDING_ENOUGH, 0);
    else
        run->trips++;
}

static uint64_t recent_sources(const struct emulator *emulator)
{
    uint64_t sources = 0;
    for (size_t i = 0; i < COUNT_OF(emulator->recent_conditions); i++)
        sources |= emulator->recent_conditions[i];
    return sources;
}

/* For a block of the target's own function. */
static void arrive(struct emulator *emulator, int block)
{
    const struct target *target = emulator->target;
    if (target->loop == NO_LOOP)
        return;
    if (block == target_header(target))
        start_trip(emulator);
    else if (emulator->run->has_entered && !target_holds(target, block))
        emulator_end(emulator, ENDING_LEFT, emulator->recent_conditions[0]);
    else if (!emulator->run->has_entered && (block == NO_BLOCK || !emulator->reaches_header[block]))
        emulator_end(emulator, ENDING_MISSED, recent_sources(emulator));
}

static bool is_cold(const struct flow_graph *graph, int number)
{
    for (int i = 0; i < COLD_PATH_BLOCKS && number != NO_BLOCK; i++) {
        const struct basic_block *block = &graph->blocks[number];
        if (block->flow == FLOW_CONDITIONAL || block->flow == FLOW_RETURN)
            return false;
        if (block->leads_out)
            return true;
        number = block->flow == FLOW_JUMP ? block->taken : block->next;
    }
    return number == NO_BLOCK;
}

/* Where the condition is not known, goes the way that real data would be chosen to go. */
static bool guess_branch(const struct emulator *emulator, struct lifted *instruction, bool taken)
{
    const struct flow_graph *graph = emulator->target->graph;
    const struct basic_block *block = &graph->blocks[instruction->block];
    if (is_cold(graph, block->taken) != is_cold(graph, block->next))
        return is_cold(graph, block->next);
    const bool *reaches = emulator->reaches_header;
    if (block->taken != NO_BLOCK && block->next != NO_BLOCK &&
        reaches[block->taken] != reaches[block->next])
        return reaches[block->taken];
    if (block->loop == NO_LOOP || !block_can_exit(graph, block->loop, instruction->block))
        return taken;
    bool stays = ++instruction->guesses % GUESSED_TRIPS;
    return flow_loop_holds(graph, block->loop, block->taken) == stays;
}

static bool is_invariant(const struct emulator *emulator, struct place place)
{
    return place.kind == PLACE_REGISTER
               ? !(emulator->written_in_loop >> place.where & 1)
               : !emulated_memory_changed_in_loop(&emulator->memory, place.where);
}

static void note_exit(struct emulator *emulator, uint32_t offset)
{
    struct dry_run *run = emulator->run;
    struct exit_test *test = run->exits;
    while (test < run->exits + run->exit_count && test->offset != offset)
        test++;
    if (test == run->exits + MAX_EXITS)
        return;
    run->exit_count += test == run->exits + run->exit_count;
    const struct value *condition = &emulator->condition;
    uint32_t trips = run->trips - test->trip;
    int64_t step = trips ? (int64_t)((uint64_t)test->condition.gap - condition->gap) / trips : 0;
    *test = (struct exit_test){offset,
                               run->trips,
                               *condition,
                               step,
                               step == test->step ? test->steady_steps + 1 : 0,
                               {is_invariant(emulator, condition->origins[0]),
                                is_invariant(emulator, condition->origins[1])}};
}

static bool can_end_loop(const struct target *target, int block)
{
    return target->loop != NO_LOOP && target_holds(target, block) &&
           block_can_exit(target->graph, target->loop, block);
}

static bool is_taken(struct emulator *emulator, struct lifted *instruction, uint32_t offset)
{
    const struct target *target = emulator->target;
    const struct value *condition = &emulator->condition;
    uint64_t *recent = emulator->recent_conditions;
    memmove(recent + 1, recent, sizeof emulator->recent_conditions - sizeof *recent);
    emulator->run->relevant |= recent[0] = condition->sources;
    if (instruction->block == NO_BLOCK)
        return condition->bits;
    const struct basic_block *block = &target->graph->blocks[instruction->block];
    bool is_in_loop = emulator->run->has_entered;
    if (is_in_loop && can_end_loop(target, instruction->block)) {
        note_exit(emulator, offset);
        if (condition->is_guessed || emulator->options->ignores_exits)
            return target_holds(target, block->taken);
    } else if (is_in_loop && block->loop != NO_LOOP &&
               block_can_exit(target->graph, block->loop, instruction->block)) {
        emulator->run->inner_bounds |= condition->sources;
    }
    return condition->is_guessed ? guess_branch(emulator, instruction, condition->bits)
                                 : condition->bits != 0;
}

/* On the way to the loop, a call to the outside is left out, and its result is one more input. */
static bool skips_call(struct emulator *emulator, const struct basic_block *block)
{
    if (block->flow != FLOW_CALL || block->next == NO_BLOCK || emulator->run->has_entered)
        return false;
    struct argument result = {{block->last, PLACE_RESULT, 8}, ROLE_SIZE, 0};
    emulator->holders[arch_convention.result] =
        inputs_read(&emulator->run->inputs, emulator->options->arguments, result);
    emulator->written |= 1ULL << arch_convention.result;
    return true;
}

/* Runs one instruction, and returns the offset of the next. `depth` counts calls. */
static uint64_t step(struct emulator *emulator, struct lifted *instruction, uint32_t offset,
                     int *depth)
{
    const struct reach *reach = &instruction->reach;
    const struct basic_block *block = instruction->block == NO_BLOCK
                                          ? NULL
                                          : &emulator->target->graph->blocks[instruction->block];
    bool leads_out = block && block->last == offset && block->leads_out;
    if (leads_out && reach->flow != FLOW_CONDITIONAL) {
        if (!skips_call(emulator, block))
            emulator_end(emulator, ENDING_TRAPPED, recent_sources(emulator));
        return offset + reach->length;
    }
    emulator_execute(emulator, instruction);
    if (reach->flow == FLOW_CONDITIONAL && is_taken(emulator, instruction, offset))
        return leads_out ? UINT64_MAX : (uint64_t)reach->target;
    if (reach->flow < FLOW_JUMP || (reach->flow == FLOW_UNKNOWN && !reach->is_indirect))
        return offset + reach->length;
    *depth += (reach->flow == FLOW_CALL || reach->is_indirect_call) - (reach->flow == FLOW_RETURN);
    emulator->run->relevant |= reach->flow == FLOW_RETURN ? 0 : emulator->destination.sources;
    return emulator->destination.bits - MODULE_ADDRESS;
}

/* A condition that is not known may change each time, unless it ends the loop. */
static void note_direction(struct emulator *emulator, struct lifted *instruction, uint64_t next)
{
    const struct reach *reach = &instruction->reach;
    bool is_conditional = reach->flow == FLOW_CONDITIONAL;
    if (!emulator->run->has_entered ||
        !(is_conditional || (reach->is_indirect && reach->flow != FLOW_RETURN)))
        return;
    bool is_unknown = is_conditional && emulator->condition.is_guessed &&
                      !can_end_loop(emulator->target, instruction->block);
    emulator->run->branch_changes +=
        instruction->went_to && (instruction->went_to != next + 1 || is_unknown);
    instruction->went_to = next + 1;
}

static void count_step(struct emulator *emulator)
{
    struct dry_run *run = emulator->run;
    emulator->steps++;
    run->loop_steps += run->has_entered;
    if (++run->steps > MAX_STEPS)
        emulator_end(emulator, ENDING_TOO_LONG, recent_sources(emulator));
}

static void run_setup(struct emulator *emulator)
{
    struct extent setup = emulator->target->module->setup;
    int depth = 0;
    emulator->is_in_setup = true;
    for (uint64_t offset = setup.start;
         offset >= setup.start && offset < setup.end && !emulator->has_ended; count_step(emulator))
        offset = step(emulator, fetch(emulator, offset), offset, &depth);
    emulator->is_in_setup = false;
    /* What the set-up leaves in the registers is the function's input. */
    emulator->run->set_by_setup = emulator->written;
    emulator->run->general_read = emulator->run->vectors_read = 0;
    emulator->written = 0;
}

static void run_function(struct emulator *emulator)
{
    const struct target *target = emulator->target;
    struct dry_run *run = emulator->run;
    int depth = 0;
    if (target->loop == NO_LOOP)
        enter_loop(emulator);
    for (uint64_t offset = target->graph->blocks[target->start].span.start; !emulator->has_ended;
         count_step(emulator)) {
        struct lifted *instruction = depth < 0 ? NULL : fetch(emulator, offset);
        int block = instruction ? instruction->block : NO_BLOCK;
        if (depth <= 0 && (!instruction || target->graph->blocks[block].span.start == offset))
            arrive(emulator, block);
        if (!instruction)
            emulator_end(emulator, depth < 0 ? ENDING_LEFT : ENDING_TRAPPED,
                         recent_sources(emulator));
        if (emulator->has_ended)
            break;
        run->offset = offset;
        offset = step(emulator, instruction, offset, &depth);
        note_direction(emulator, instruction, offset);
    }
    if (run->ending == ENDING_TRAPPED && !run->suspects)
        run->suspects = recent_sources(emulator);
}

static void sum_up_access(struct emulator *emulator, const struct access_history *history)
{
    struct dry_run *run = emulator->run;
    streams_add(&run->streams, history);
    if (history->streak < LONG_STREAK) {
        run->scatters |= history->unsteady > history->steady;
        return;
    }
    /* On average, since an access may skip trips, or move by what the data say. */
    uint64_t stride = llabs((int64_t)(history->last - history->first)) / MAX(history->trip, 1) + 1;
    uint64_t room = emulated_memory_room(&emulator->memory, history->last, history->step > 0);
    run->spare_trips = MIN(run->spare_trips, room / stride);
}

void emulator_run(struct emulator *emulator, const struct dry_run_options *options,
                  struct dry_run *run)
{
    memset(run, 0, sizeof *run);
    emulator->run_number++;
    emulator->options = options;
    emulator->run = run;
    emulator->has_ended = false;
    emulator->written = 0;
    memset(emulator->recent_conditions, 0, sizeof emulator->recent_conditions);
    emulator->memory.arguments = options->arguments;
    emulator->memory.inputs = &run->inputs;
    emulated_memory_reset(&emulator->memory);
    set_registers(emulator);
    run_setup(emulator);
    run_function(emulator);
    run->spare_trips = UINT32_MAX;
    for (size_t i = 0; i < emulator->lifted_count; i++) {
        const struct lifted *instruction = emulator->lifted[emulator->lifted_offsets[i]];
        if (instruction->run_number == emulator->run_number)
            sum_up_access(emulator, &instruction->access);
    }
}

uint64_t emulator_read_at_header(struct emulator *emulator, const struct arguments *arguments,
                                 struct place place)
{
    struct dry_run run;
    emulator_run(emulator, &(struct dry_run_options){arguments, .stops_at_header = true}, &run);
    return place.kind == PLACE_REGISTER
               ? emulator->holders[place.where].bits
               : emulated_memory_load(&emulator->memory, place.where, place.bytes, true).bits;
}
