#include "call/placement.h"

#include <string.h>

static const char INVALID[] = "invalid_call";

/* Next to their guard pages, buffers of one size would all have the same low address bits, and a
 * load from one could wait for a store to another. */
static uint64_t move(uint64_t address, enum buffer_placement placement, unsigned region,
                     unsigned region_count)
{
    enum {
        ALIASING_BYTES = 4096,
        SHIFT_LINES = 5,
    };
    if (placement == PLACED_AT_GUARD)
        return address;
    uint64_t line =
        placement == PLACED_ALIKE ? 0 : region * ALIASING_BYTES / CACHE_LINE_BYTES / region_count;
    line += placement == PLACED_SHIFTED ? SHIFT_LINES : 0;
    return (address & -ALIASING_BYTES) + line * CACHE_LINE_BYTES + address % CACHE_LINE_BYTES;
}

/* Gives each pointer's address, and 0 for any other value. Returns the number of regions. */
static unsigned find_addresses(const struct call_arguments *arguments,
                               enum buffer_placement placement, uint64_t addresses[MAX_CALL_VALUES])
{
    const struct typed_value *values = arguments->values;
    unsigned count = 0;
    for (unsigned i = 0; i < arguments->call->value_count; i++)
        count += values[i].size > 0;
    for (unsigned i = 0, region = 0; i < arguments->call->value_count; i++)
        if (i > 0 && arguments->call->values[i].kind == VALUE_END)
            addresses[i] = addresses[i - 1] + values[i - 1].size;
        else
            addresses[i] = values[i].size ? move(values[i].address, placement, region++, count)
                                          : values[i].address;
    return count;
}

static void copy_with_pointers(const struct call_arguments *arguments, const uint64_t *addresses,
                               unsigned holder, bool is_in_memory, struct buffer *copy)
{
    const struct typed_value *values = arguments->values;
    const struct buffer *bytes = is_in_memory ? &values[holder].referred : &values[holder].passed;
    buffer_append(copy, bytes->data, bytes->size);
    for (unsigned i = 0; i < arguments->call->value_count; i++)
        if (addresses[i] && values[i].holder == holder && values[i].is_in_memory == is_in_memory)
            memcpy(copy->data + values[i].offset, &addresses[i], sizeof addresses[i]);
}

static bool add_regions(const struct call_arguments *arguments, const uint64_t *addresses,
                        const struct requested_region *next_buffer, struct requested_state *memory,
                        struct error *error)
{
    for (unsigned i = 0; i < arguments->call->value_count; i++) {
        if (!arguments->values[i].size)
            continue;
        AUTO_BUFFER struct buffer referred = {0};
        copy_with_pointers(arguments, addresses, i, true, &referred);
        struct requested_region region =
            referred.size ? (struct requested_region){.size = referred.size, referred}
                          : *next_buffer++;
        region.address = addresses[i];
        if (!requested_state_add_region(memory, &region, INVALID, error))
            return false;
    }
    return true;
}

static bool fill_frame(const struct call_arguments *arguments, const uint64_t *addresses,
                       struct call_frame *frame)
{
    struct value_shape result;
    type_shape(&arguments->result, &result);
    bool has_registers = arch_frame_expect(frame, &result);
    for (unsigned i = 0; has_registers && i < arguments->call->value_count; i++) {
        if (!arguments->values[i].shape)
            continue;
        AUTO_BUFFER struct buffer passed = {0};
        copy_with_pointers(arguments, addresses, i, false, &passed);
        has_registers = arch_frame_add(frame, arguments->values[i].shape, buffer_text(&passed));
    }
    return has_registers;
}

bool call_place(const struct call_arguments *arguments, const struct requested_state *buffers,
                enum buffer_placement placement, struct placed_call *placed, struct error *error)
{
    uint64_t addresses[MAX_CALL_VALUES] = {0};
    if (find_addresses(arguments, placement, addresses) > MAX_CALL_BUFFERS)
        return error_set(error, INVALID, "a call may have %d buffers, counting each &{...}",
                         MAX_CALL_BUFFERS);
    if (!fill_frame(arguments, addresses, &placed->frame))
        return error_set(error, INVALID, "%.100s needs wider vector registers than this CPU has",
                         arguments->call->function);
    return add_regions(arguments, addresses, buffers->regions, &placed->memory, error);
}

void placed_call_free(struct placed_call *placed)
{
    call_frame_free(&placed->frame);
    requested_state_free(&placed->memory);
}
