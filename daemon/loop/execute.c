/* emulator_execute: one instruction's effect on registers and memory. */
#include <stdlib.h>
#include <sys/param.h>

#include "loop/emulator.h"

#include "arch/layout.h"

enum {
    PAGE_BYTES = 4096,
    /* A helper may read several fields of a structure, but not this many in order. */
    WALKING_STREAK = 4,
};

void emulator_end(struct emulator *emulator, enum ending ending, uint64_t suspects)
{
    if (emulator->has_ended)
        return;
    emulator->has_ended = true;
    emulator->run->ending = ending;
    emulator->run->suspects = suspects;
}

static void note_read(struct emulator *emulator, unsigned holder)
{
    struct dry_run *run = emulator->run;
    uint64_t bit = holder < FIRST_MASK ? 1ULL << holder : 0;
    if (emulator->memory.is_in_loop)
        run->loop_read |= bit & ~emulator->written_in_loop;
    bit &= ~emulator->written;
    run->general_read |= bit;
    run->vectors_read |= bit >> FIRST_VECTOR;
}

static void footprint_add(struct footprint *footprint, uint64_t unit)
{
    uint64_t *slot = &footprint->units[unit * 0x9e3779b97f4a7c15 >> 52];
    footprint->count += *slot != unit;
    *slot = unit;
}

static bool is_end_used_as_start(const struct emulator *emulator, const struct value *address)
{
    const struct inputs *inputs = &emulator->run->inputs;
    uint64_t ends = inputs_with_roles(inputs, address->bases, ROLE_BIT(END));
    return ends && address->bits >= argument_value(&inputs->items[__builtin_ctzll(ends)],
                                                   emulator->options->arguments->size);
}

/* An address is sound if it has a real base, or if no other argument could mend it. */
static bool is_stray(const struct emulator *emulator, const struct value *address, uint64_t object)
{
    const struct inputs *inputs = &emulator->run->inputs;
    uint64_t pointers = inputs_with_roles(inputs, address->bases,
                                          ROLE_BIT(POINTER) | ROLE_BIT(GIVEN) | ROLE_BIT(END));
    uint64_t chosen = ~inputs_with_roles(inputs, address->sources, ROLE_BIT(GIVEN));
    bool is_ours = scratch_area_of(address->bits) < SCRATCH_AREAS ||
                   address->bits - MODULE_ADDRESS < MODULE_LIMIT;
    if (!object)
        return address->bits < LOWEST_MAPPED_ADDRESS || address->sources & chosen;
    if (!pointers && inputs_with_roles(inputs, address->bases, ROLE_BIT(KEPT)))
        return !emulator->is_in_setup;
    return (!is_ours && address->bases && !pointers) || is_end_used_as_start(emulator, address);
}

static void note_region(struct emulator *emulator, uint64_t address, unsigned bytes, bool stores)
{
    const struct requested_state *requested = emulator->target->requested;
    for (size_t i = 0; i < requested->region_count; i++) {
        struct region_use *use = &emulator->run->regions[i];
        if (address - requested->regions[i].address >= requested->regions[i].size)
            continue;
        use->is_stored_to |= stores;
        if (stores)
            return;
        use->lowest = use->highest ? MIN(use->lowest, address) : address;
        use->highest = MAX(use->highest, address + bytes);
    }
}

/* Whether a walk has just left its array, which the real program would not let it do. */
static bool overruns(const struct access_history *history, uint64_t object, uint64_t address)
{
    return history->streak >= 2 && object != history->object &&
           (int64_t)(address - history->last) == history->step;
}

static bool admit_access(struct emulator *emulator, struct access_history *history,
                         const struct value *address)
{
    struct dry_run *run = emulator->run;
    bool is_in_loop = emulator->memory.is_in_loop;
    uint64_t object = emulated_memory_object(&emulator->memory, address->bits);
    run->relevant |= address->sources;
    if (is_in_loop && run->trips > FEWEST_TRIPS && overruns(history, object, address->bits)) {
        run->trips--;
        emulator_end(emulator, ENDING_ENOUGH, 0);
    } else if (is_stray(emulator, address, object)) {
        run->bases = address->bases;
        emulator_end(emulator, ENDING_STRAY, address->sources);
    }
    if (emulator->has_ended)
        return false;
    if (address->bits != history->last || history->trip != run->trips)
        access_history_add(history, address->bits, run->trips);
    history->object = object;
    if (is_in_loop) {
        run->scatters |= address->is_guessed;
        footprint_add(&emulator->lines, address->bits / CACHE_LINE_BYTES);
        footprint_add(&emulator->pages, address->bits / PAGE_BYTES);
    }
    return true;
}

static struct value load(struct emulator *emulator, struct access_history *history,
                         const struct value *address, unsigned bytes)
{
    uint64_t area = scratch_area_of(address->bits), before = history->last;
    if (!admit_access(emulator, history, address))
        return (struct value){0};
    history->loads = true;
    emulator->run->forwards |=
        before == address->bits && emulated_memory_changed_in_loop(&emulator->memory, before);
    note_region(emulator, address->bits, bytes, false);
    bool is_buffer = area < SCRATCH_THREAD_AREA && area != arch_convention.stack_pointer;
    if (history->streak >= WALKING_STREAK && is_buffer &&
        !(emulator->options->arguments->arrays >> area & 1)) {
        emulator->run->operand = area;
        emulator_end(emulator, ENDING_ARRAY, 0);
    }
    bool has_index = inputs_with_roles(&emulator->run->inputs, address->sources & ~address->bases,
                                       ~(ROLE_BIT(POINTER) | ROLE_BIT(GIVEN)));
    bool moves = !is_buffer && before && before != address->bits && history->streak > 1;
    struct value value = emulated_memory_load(&emulator->memory, address->bits, bytes,
                                              !has_index && !moves && !emulator->is_in_setup);
    value.is_guessed |= address->is_guessed;
    return value;
}

/* Only an end pointer is compared with a pointer, or has one taken from it. */
static void check_comparison(struct emulator *emulator, const struct value *size,
                             const struct value *pointer)
{
    const struct inputs *inputs = &emulator->run->inputs;
    uint64_t sizes = inputs_with_roles(inputs, size->bases, ROLE_BIT(SIZE) | ROLE_BIT(LARGER_SIZE));
    uint64_t starts =
        inputs_with_roles(inputs, pointer->bases, ROLE_BIT(POINTER) | ROLE_BIT(GIVEN));
    if (!sizes || sizes != size->bases || !starts || size->bits >= SCRATCH_ADDRESS)
        return;
    uint64_t start = inputs->items[__builtin_ctzll(starts)].operand;
    if (!emulated_memory_object(&emulator->memory, start))
        return;
    emulator->run->operand = start;
    emulator_end(emulator, ENDING_MISMATCH, sizes);
}

static void check_operands(struct emulator *emulator, const struct operation *operation)
{
    const struct value *a = &emulator->holders[operation->a], *b = &emulator->holders[operation->b];
    enum opcode opcode = operation->opcode;
    if ((opcode == OP_COMPARE || opcode == OP_SUBTRACT) && operation->bytes == 8 && a->bases &&
        b->bases) {
        check_comparison(emulator, a, b);
        if (operation->constant)
            check_comparison(emulator, b, a);
    } else if (opcode == OP_DIVIDE || opcode == OP_DIVIDE_SIGNED) {
        emulator->run->relevant |= b->sources;
        if (!low_bytes(b->bits, operation->bytes) && (b->sources || !b->is_guessed))
            emulator_end(emulator, ENDING_TRAPPED, b->sources);
    }
}

static void execute(struct emulator *emulator, struct lifted *instruction,
                    const struct operation *operation)
{
    struct value *holders = emulator->holders, *a = &holders[operation->a];
    switch (operation->opcode) {
    case OP_LOAD:
        holders[operation->to] = load(emulator, &instruction->access, a, operation->bytes);
        break;
    case OP_STORE:
        if (!admit_access(emulator, &instruction->access, a))
            break;
        note_region(emulator, a->bits, operation->bytes, true);
        emulated_memory_store(&emulator->memory, a->bits, operation->bytes, holders[operation->b]);
        break;
    case OP_FLOATING:
        *(operation->bytes == 4 ? &emulator->run->floats : &emulator->run->doubles) |= a->sources;
        break;
    case OP_BRANCH:
        emulator->condition = *a;
        break;
    case OP_JUMP:
        emulator->destination = *a;
        break;
    case OP_TRAP:
        emulator_end(emulator, ENDING_TRAPPED, 0);
        break;
    default:
        check_operands(emulator, operation);
        holders[operation->to] = value_compute(operation, holders);
    }
}

void emulator_execute(struct emulator *emulator, struct lifted *instruction)
{
    for (unsigned i = 0; i < instruction->count && !emulator->has_ended; i++) {
        const struct operation *operation = &instruction->operations[i];
        note_read(emulator, operation->a);
        note_read(emulator, operation->b);
        execute(emulator, instruction, operation);
        if (operation->to < FIRST_MASK) {
            emulator->written |= 1ULL << operation->to;
            emulator->written_in_loop |= 1ULL << operation->to;
        }
    }
    if (emulator->memory.is_full)
        emulator_end(emulator, ENDING_TOO_LONG, 0);
}
