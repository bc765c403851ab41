#include "snippet/requested_state.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "arch/layout.h"
#include "base/memory.h"

bool requested_state_name_register(struct register_value *value, const char *name, const char *code,
                                   struct error *error)
{
    *value = (struct register_value){0};
    const char *bare = name + (*name == '%');
    for (size_t i = 0; bare[i] && strlen(bare) < sizeof value->name; i++)
        value->name[i] = (char)tolower((unsigned char)bare[i]);
    return arch_find_register(value) ||
           error_set(error, code, "\"%.40s\" is not a register that can be set", name);
}

void requested_state_add_register(struct requested_state *requested,
                                  const struct register_value *value)
{
    /* Parts of a general register add up, so that al and ah can both be given. */
    for (size_t i = 0; i < requested->register_count; i++) {
        struct register_value *earlier = &requested->registers[i];
        if (earlier->class == value->class && earlier->number == value->number &&
            (value->class != REGISTER_GENERAL || strcmp(earlier->name, value->name) == 0)) {
            *earlier = *value;
            return;
        }
    }
    *APPEND(requested->registers, requested->register_count) = *value;
}

static bool overlaps(const struct requested_region *region, uint64_t start, uint64_t end)
{
    return region->address < end && start < region->address + region->size;
}

static const char *objection_to(const struct requested_state *requested,
                                const struct requested_region *region)
{
    uint64_t total = region->size, shared = region->sharing ? region->size : 0;
    uint64_t patterns = region->pattern.size;
    if (requested->region_count == MAX_REGIONS)
        return "there may be up to 32 regions";
    if (region->size == 0 || region->size > MAX_MEMORY_BYTES)
        return "its size must be from 1 byte to 1 GiB";
    if (region->address < 4096 || region->address > HIGHEST_MAPPED_ADDRESS - region->size)
        return "addresses run from 0x1000 to 0x500000000000";
    if (overlaps(region, MODULE_ADDRESS, RESERVED_END))
        return "0x6c000000 to 0x80000000 holds the code; 0x100000000 and up is free";
    if (region->chain && (region->address % CHAIN_STRIDE || region->size < CHAIN_STRIDE))
        return "a chain starts at a multiple of 64, and is at least 64 bytes long";
    for (size_t i = 0; i < requested->region_count; i++) {
        const struct requested_region *other = &requested->regions[i];
        if (overlaps(region, other->address, other->address + other->size))
            return "it overlaps another region";
        total += other->size;
        shared += other->sharing ? other->size : 0;
        patterns += other->pattern.size;
    }
    if (patterns > MAX_PATTERN_BYTES)
        return "the values that fill the regions may add up to 5 MiB; fill from a file";
    return total > MAX_MEMORY_BYTES    ? "the regions may add up to 1 GiB"
           : shared > MAX_SHARED_BYTES ? "regions that share pages may add up to 64 MiB"
                                       : NULL;
}

bool requested_state_add_region(struct requested_state *requested,
                                const struct requested_region *region, const char *code,
                                struct error *error)
{
    const char *objection = objection_to(requested, region);
    if (objection)
        return error_set(error, code, "memory at 0x%" PRIx64 ": %s", region->address, objection);
    struct requested_region *added = APPEND(requested->regions, requested->region_count);
    *added = *region;
    added->pattern = (struct buffer){0};
    buffer_append(&added->pattern, region->pattern.data, region->pattern.size);
    return true;
}

bool requested_state_of_experiment(struct requested_state *requested,
                                   const struct experiment *experiment, struct error *error)
{
    for (size_t i = 0; i < experiment->register_count; i++)
        requested_state_add_register(requested, &experiment->registers[i]);
    struct requested_region memory = {FORM_MEMORY_ADDRESS, FORM_MEMORY_BYTES,
                                      .pattern = experiment->fill};
    return !experiment->fill.size ||
           requested_state_add_region(requested, &memory, "invalid_code", error);
}

bool requested_state_merge(struct requested_state *requested, const struct requested_state *more,
                           const char *code, struct error *error)
{
    for (size_t i = 0; i < more->register_count; i++)
        requested_state_add_register(requested, &more->registers[i]);
    for (size_t i = 0; i < more->region_count; i++)
        if (!requested_state_add_region(requested, &more->regions[i], code, error))
            return false;
    return true;
}

/* A register that follows a chain must not start it anew in each run, or all of it that is ever
 * visited would stay in cache. */
static void start_on_chain(const struct requested_region *chain, struct initial_state *state)
{
    state->carried = state->chasing;
    for (unsigned number = 0; number < COUNT_OF(state->general); number++)
        if (state->chasing & 1U << number)
            state->general[number] = chain->address;
}

void requested_state_apply(const struct requested_state *requested, struct initial_state *state)
{
    for (size_t i = requested->region_count; i-- > 0;)
        if (requested->regions[i].chain)
            start_on_chain(&requested->regions[i], state);
    state->given = requested->registers;
    state->given_count = requested->register_count;
    uint32_t set = 0;
    for (size_t i = 0; i < requested->register_count; i++) {
        const struct register_value *value = &requested->registers[i];
        if (value->class == REGISTER_VECTOR_CONTROL)
            state->keeps_denormals = !arch_control_flushes(value);
        if (value->class != REGISTER_GENERAL)
            continue;
        uint64_t *whole = &state->general[value->number];
        if (!(set & 1U << value->number) || value->size >= 4)
            *whole = 0;
        set |= 1U << value->number;
        memcpy((uint8_t *)whole + value->offset, value->bytes, value->size);
    }
    /* One that the snippet uses would never count down. */
    if (requested->has_loop_register && !state->opaque &&
        !(state->general_used & 1U << requested->loop_register))
        state->loop_register = (int)requested->loop_register;
}

static void read_chain(const struct requested_region *chain, uint64_t offset, uint8_t *out,
                       size_t size)
{
    uint64_t lines = chain->size / CHAIN_STRIDE;
    for (uint64_t at = offset; at < offset + size; at++) {
        uint64_t line = at / CHAIN_STRIDE, byte = at % CHAIN_STRIDE;
        uint64_t next = chain->address + (line + 1 < lines ? line + 1 : 0) * CHAIN_STRIDE;
        *out++ = line < lines && byte < sizeof next ? (uint8_t)(next >> 8 * byte) : 0;
    }
}

static void read_repeated(const void *bytes, size_t period, uint64_t offset, uint8_t *out,
                          size_t size)
{
    for (size_t done = 0, from = offset % period; done < size; from = 0) {
        size_t count = MIN(size - done, period - from);
        memcpy(out + done, (const uint8_t *)bytes + from, count);
        done += count;
    }
}

void requested_region_read(const struct requested_region *region, uint64_t offset, void *out,
                           size_t size)
{
    if (region->chain)
        read_chain(region, offset, out, size);
    else if (region->random.lane_bytes)
        random_fill_write(&region->random, 0, offset, out, size);
    else if (region->file.bytes)
        read_repeated(region->file.bytes, region->file.size, offset, out, size);
    else
        read_repeated(region->pattern.data, region->pattern.size, offset, out, size);
}

uint32_t requested_state_list_files(const struct requested_state *requested, int fds[MAX_REGIONS])
{
    uint32_t count = 0;
    for (size_t i = 0; i < requested->region_count; i++)
        if (requested->regions[i].file.bytes)
            fds[count++] = requested->regions[i].file.fd;
    return count;
}

void requested_state_free(struct requested_state *requested)
{
    for (size_t i = 0; i < requested->region_count; i++)
        buffer_free(&requested->regions[i].pattern);
    free(requested->regions);
    free(requested->registers);
    *requested = (struct requested_state){0};
}

size_t requested_state_read_hex(const char *text, struct buffer *bytes)
{
    text += strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits])
        return 0;
    uint8_t *out = buffer_extend(bytes, (digits + 1) / 2);
    for (size_t i = 0; i < digits; i++)
        out[i / 2] |= strtoul((char[]){text[digits - 1 - i], '\0'}, NULL, 16) << i % 2 * 4;
    return digits;
}

bool requested_state_fit(struct register_value *value, const struct buffer *bytes)
{
    memset(value->bytes, 0, sizeof value->bytes);
    for (size_t i = 0; i < bytes->size; i++) {
        if (i < value->size)
            value->bytes[i] = bytes->data[i];
        else if (bytes->data[i])
            return false;
    }
    return true;
}

void requested_state_close_files(struct requested_state *requested)
{
    for (size_t i = 0; i < requested->region_count; i++) {
        struct file_fill *fill = &requested->regions[i].file;
        if (fill->bytes) {
            munmap((void *)TAKE(fill->bytes), fill->size);
            close(fill->fd);
        }
    }
}
