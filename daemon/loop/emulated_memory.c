#include "loop/emulated_memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

enum {
    CELL_BYTES = 4, /* so that neighbouring ints on the stack keep their own sources */
    CELLS = 1 << 17,
    /* Arrays must not use up the inputs before it shows that they are arrays. */
    MAX_FIELDS = MAX_INPUTS - 12,
    WIDEST_ACCESS = 256,
};

struct cell {
    uint64_t index;
    uint32_t generation;
    bool was_stored_in_loop;
    struct value value;
};

static const struct argument *find_argument(const struct argument *items, unsigned count,
                                            struct place place)
{
    for (unsigned i = 0; i < count; i++)
        if (place_equals(items[i].place, place))
            return &items[i];
    return NULL;
}

struct value inputs_read(struct inputs *inputs, const struct arguments *arguments,
                         struct argument fallback)
{
    const struct argument *input = find_argument(inputs->items, inputs->count, fallback.place);
    if (!input && inputs->count == MAX_INPUTS)
        return (struct value){argument_value(&fallback, arguments->size), .is_guessed = true};
    if (!input) {
        const struct argument *chosen =
            find_argument(arguments->items, arguments->count, fallback.place);
        inputs->items[inputs->count] = chosen ? *chosen : fallback;
        inputs->items[inputs->count].place = fallback.place;
        input = &inputs->items[inputs->count++];
    }
    uint64_t bit = 1ULL << (input - inputs->items);
    return (struct value){argument_value(input, arguments->size), bit,
                          .bases = fallback.place.bytes == 8 ? bit : 0};
}

uint64_t inputs_with_roles(const struct inputs *inputs, uint64_t set, unsigned roles)
{
    for (uint64_t rest = set; rest; rest &= rest - 1)
        if (!(roles & 1U << inputs->items[__builtin_ctzll(rest)].role))
            set &= ~(rest & -rest);
    return set;
}

void emulated_memory_reset(struct emulated_memory *memory)
{
    if (!memory->cells)
        memory->cells = xcalloc(CELLS, sizeof *memory->cells);
    memory->generation++;
    memory->cell_count = 0;
    memory->is_in_loop = memory->is_full = false;
}

void emulated_memory_free(struct emulated_memory *memory)
{
    free(memory->cells);
}

/* The cell for an address, or the free one that would hold it. Neighbours stay close, so that a
 * short run touches few of the table's pages. */
static struct cell *cell_for(const struct emulated_memory *memory, uint64_t address)
{
    uint64_t index = address / CELL_BYTES;
    uint64_t slot = index % 64 + (index / 64 * 0x9e3779b97f4a7c15 >> 40) * 64;
    for (;; slot += 64 * 37 + 1) {
        struct cell *cell = &memory->cells[slot % CELLS];
        if (cell->generation != memory->generation || cell->index == index)
            return cell;
    }
}

static const struct requested_region *region_at(const struct target *target, uint64_t address)
{
    for (size_t i = 0; i < target->requested->region_count; i++)
        if (address - target->requested->regions[i].address < target->requested->regions[i].size)
            return &target->requested->regions[i];
    return NULL;
}

uint64_t emulated_memory_object(const struct emulated_memory *memory, uint64_t address)
{
    const struct module *module = memory->target->module;
    const struct requested_region *region = region_at(memory->target, address);
    uint64_t area = scratch_area_of(address), offset = address - MODULE_ADDRESS;
    if (region)
        return region->address;
    if (offset < module->size) {
        const struct landmark *variable =
            landmark_before(module->variables, module->variable_count, offset);
        return MODULE_ADDRESS + (variable ? variable->offset : 0);
    }
    bool is_used = area < SCRATCH_AREAS &&
                   (area >= SCRATCH_THREAD_AREA || memory->arguments->areas >> area & 1);
    return is_used ? scratch_pointer(area) : 0;
}

uint64_t emulated_memory_room(const struct emulated_memory *memory, uint64_t address, bool upward)
{
    const struct requested_region *region = region_at(memory->target, address);
    uint64_t area = scratch_area_of(address);
    if (!region && area >= SCRATCH_AREAS)
        return 0;
    uint64_t start = region ? region->address : SCRATCH_ADDRESS + area * SCRATCH_STRIDE;
    return upward ? start + (region ? region->size : SCRATCH_STRIDE) - address - 1
                  : address - start;
}

static uint64_t rotated(uint64_t word, uint64_t address)
{
    unsigned shift = address % 8 * 8;
    return shift ? word >> shift | word << (64 - shift) : word;
}

static struct value read_field(struct emulated_memory *memory, uint64_t address, unsigned bytes,
                               enum role role)
{
    return inputs_read(memory->inputs, memory->arguments,
                       (struct argument){{address, PLACE_MEMORY, bytes}, role, 0});
}

static struct value read_scratch(struct emulated_memory *memory, uint64_t address, unsigned bytes,
                                 bool is_field)
{
    uint64_t area = scratch_area_of(address), fill = scratch_fill(address);
    bool is_stack = area == scratch_area_of(memory->entry_stack);
    if (is_stack && memory->target->is_called && address < memory->entry_stack)
        return (struct value){.is_guessed = true};
    if (area >= SCRATCH_AREAS)
        return (struct value){.bits = rotated(fill, address)};
    if (is_field && !(memory->arguments->arrays >> area & 1))
        return read_field(memory, address, bytes, ROLE_SIZE);
    struct value value =
        inputs_read(memory->inputs, memory->arguments,
                    (struct argument){{area, PLACE_ELEMENTS, MIN(bytes, 8)}, ROLE_KEPT, fill});
    value.bits = rotated(value.bits, address);
    return value;
}

/* A variable that starts at zero is one that the program would have set. */
static struct value read_initial(struct emulated_memory *memory, uint64_t address, unsigned bytes,
                                 bool is_field)
{
    const struct module *module = memory->target->module;
    const struct requested_region *region = region_at(memory->target, address);
    uint64_t offset = address - MODULE_ADDRESS;
    struct value value = {0};
    if (region) {
        requested_region_read(region, address - region->address, &value.bits,
                              MIN(MIN(bytes, 8), region->address + region->size - address));
    } else if (offset < module->bytes.size) {
        memcpy(&value.bits, module->bytes.data + offset, MIN(8, module->bytes.size - offset));
    } else if (offset >= module->size) {
        value = read_scratch(memory, address, bytes, is_field);
    } else if (is_field) {
        value = read_field(memory, address, bytes, ROLE_KEPT);
    }
    return value;
}

static void overlay(struct value *value, const struct cell *cell, uint64_t address)
{
    int64_t shift = 8 * (int64_t)(cell->index * CELL_BYTES - address);
    uint64_t mask = shift < 0 ? UINT32_MAX >> -shift : (uint64_t)UINT32_MAX << shift;
    uint64_t bits = shift < 0 ? cell->value.bits >> -shift : cell->value.bits << shift;
    value->bits = (value->bits & ~mask) | bits;
    value->sources |= cell->value.sources;
    value->is_guessed |= cell->value.is_guessed;
}

struct value emulated_memory_load(struct emulated_memory *memory, uint64_t address, unsigned bytes,
                                  bool may_be_field)
{
    const struct cell *first = cell_for(memory, address);
    bool is_stored = first->generation == memory->generation;
    bool is_field = may_be_field && (bytes == 4 || bytes == 8) && address % bytes == 0 &&
                    memory->inputs->count < MAX_FIELDS;
    struct value value = is_stored ? first->value : read_initial(memory, address, bytes, is_field);
    for (uint64_t at = address & -CELL_BYTES; at < address + MIN(bytes, 8); at += CELL_BYTES) {
        const struct cell *cell = cell_for(memory, at);
        if (cell->generation == memory->generation)
            overlay(&value, cell, address);
        else if (is_stored)
            overlay(&value,
                    &(struct cell){at / CELL_BYTES,
                                   .value.bits = (uint32_t)read_initial(memory, at, 4, false).bits},
                    address);
    }
    value.bits = low_bytes(value.bits, bytes);
    value.bases = bytes == 8 ? value.bases : 0;
    value.is_guessed |= bytes > 8;
    if (memory->is_in_loop && !(is_stored && first->was_stored_in_loop)) {
        value.origins[0] =
            bytes > 8 ? (struct place){0} : (struct place){address, PLACE_MEMORY, bytes};
        value.origins[1] = (struct place){0};
        value.has_gap = false;
    }
    return value;
}

void emulated_memory_store(struct emulated_memory *memory, uint64_t address, unsigned bytes,
                           struct value value)
{
    uint8_t stored[WIDEST_ACCESS] = {0};
    memcpy(stored, &value.bits, sizeof value.bits);
    uint64_t end = address + MIN(bytes, sizeof stored);
    value.is_guessed |= bytes > 8;
    for (uint64_t at = address & -CELL_BYTES; at < end && !memory->is_full; at += CELL_BYTES) {
        uint64_t from = MAX(at, address), to = MIN(at + CELL_BYTES, end);
        struct value part = value;
        part.bits = to - from < CELL_BYTES ? emulated_memory_load(memory, at, 4, false).bits : 0;
        memcpy((uint8_t *)&part.bits + (from - at), stored + (from - address), to - from);
        struct cell *cell = cell_for(memory, at);
        memory->cell_count += cell->generation != memory->generation;
        memory->is_full = memory->cell_count > CELLS / 2;
        *cell = (struct cell){at / CELL_BYTES, memory->generation, memory->is_in_loop, part};
    }
}

bool emulated_memory_changed_in_loop(const struct emulated_memory *memory, uint64_t address)
{
    const struct cell *cell = cell_for(memory, address);
    return cell->generation == memory->generation && cell->was_stored_in_loop;
}
