#include "call/types.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

// NOLINTBEGIN(misc-no-recursion): the depth of a type is limited as it is read

void type_free(struct value_type *type)
{
    uint32_t count = type->kind >= TYPE_ARRAY ? 1 : type->count;
    for (uint32_t i = 0; type->members && i < count; i++)
        type_free(&type->members[i]);
    free(type->members);
    *type = (struct value_type){0};
}

struct value_type type_scalar(enum type_kind kind, uint32_t size)
{
    return (struct value_type){kind, size, size, .bits = 8 * size};
}

struct value_type type_array(struct value_type element, uint32_t count)
{
    struct value_type array = {TYPE_ARRAY,
                               count * element.size,
                               element.alignment,
                               xcalloc(1, sizeof element),
                               count,
                               .is_nontrivial = element.is_nontrivial};
    *array.members = element;
    return array;
}

void type_append_member(struct value_type *structure, struct value_type member)
{
    const struct value_type *last =
        structure->count ? &structure->members[structure->count - 1] : NULL;
    uint32_t offset = roundup(last ? last->bit_offset / 8 + last->size : 0, member.alignment);
    member.bit_offset = 8 * offset;
    *APPEND(structure->members, structure->count) = member;
    structure->alignment = MAX(structure->alignment, member.alignment);
    structure->size = roundup(offset + member.size, structure->alignment);
}

struct value_type type_member(const struct value_type *type, uint32_t index)
{
    if (type->kind < TYPE_ARRAY)
        return type->members[index];
    struct value_type element = type->members[0];
    element.bit_offset = 8 * index * element.size;
    return element;
}

static void add_part(struct value_shape *shape, enum part_class class, uint32_t offset,
                     uint32_t size)
{
    if (shape->part_count < MAX_VALUE_PARTS)
        shape->parts[shape->part_count++] = (struct value_part){class, offset, size};
}

static void add_parts(const struct value_type *type, uint32_t bit_offset, struct value_shape *shape)
{
    if (!type->size)
        return;
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_FLOAT) {
        add_part(shape, type->kind == TYPE_FLOAT ? PART_FLOAT : PART_VECTOR, bit_offset / 8,
                 type->size);
    } else if (type_has_members(type)) {
        for (uint32_t i = 0; i < type->count; i++) {
            struct value_type member = type_member(type, i);
            add_parts(&member, bit_offset + member.bit_offset, shape);
        }
    } else if (type->bits == 8 * type->size && bit_offset % 8 == 0) {
        add_part(shape, PART_INTEGER, bit_offset / 8, type->size);
    } else {
        add_part(shape, PART_INTEGER, bit_offset / 8, 1);
        add_part(shape, PART_INTEGER, (bit_offset + type->bits - 1) / 8, 1);
    }
}

void type_shape(const struct value_type *type, struct value_shape *shape)
{
    *shape = (struct value_shape){.size = type->size, .alignment = type->alignment};
    if (type->size <= WIDEST_VECTOR_BYTES)
        add_parts(type, 0, shape);
}

static void describe_float(uint32_t size, const uint8_t *bytes, struct buffer *text)
{
    union {
        float narrow;
        double wide;
        long double widest;
    } value = {0};
    memcpy(&value, bytes, size);
    if (size == sizeof value.narrow)
        buffer_printf(text, "%.9g", value.narrow);
    else if (size == sizeof value.wide)
        buffer_printf(text, "%.17g", value.wide);
    else
        buffer_printf(text, "%.21Lg", value.widest);
}

static void describe_integer(const struct value_type *type, const uint8_t *bytes,
                             uint32_t bit_offset, struct buffer *text)
{
    unsigned __int128 value = 0;
    for (uint32_t i = 0, bit = bit_offset; i < type->bits; i++, bit++)
        value |= (unsigned __int128)(bytes[bit / 8] >> bit % 8 & 1) << i;
    unsigned long long low = value, high = value >> 64;
    unsigned shift = type->bits && type->bits < 64 ? 64 - type->bits : 0;
    bool is_negative = type->kind == TYPE_SIGNED && (long long)(low << shift) < 0;
    if (type->bits > 64 && high != (is_negative ? -1ULL : 0))
        buffer_printf(text, "0x%llx%016llx", high, low);
    else if (is_negative)
        buffer_printf(text, "%lld", (long long)(low << shift) >> shift);
    else
        buffer_printf(text, type->kind == TYPE_POINTER ? "0x%llx" : "%llu", low);
}

static void describe(const struct value_type *type, const uint8_t *bytes, uint32_t bit_offset,
                     struct buffer *text)
{
    if (type->kind == TYPE_FLOAT) {
        describe_float(type->size, bytes + bit_offset / 8, text);
    } else if (!type_has_members(type)) {
        describe_integer(type, bytes, bit_offset, text);
    } else {
        buffer_printf(text, "{");
        for (uint32_t i = 0; i < (type->kind == TYPE_UNION ? MIN(type->count, 1) : type->count);
             i++) {
            struct value_type member = type_member(type, i);
            buffer_printf(text, "%s", i ? ", " : "");
            describe(&member, bytes, bit_offset + member.bit_offset, text);
        }
        buffer_printf(text, "}");
    }
}

// NOLINTEND(misc-no-recursion)

char *type_describe_value(const struct value_type *type, const uint8_t *bytes)
{
    struct buffer text = {0};
    if (type->kind != TYPE_VOID)
        describe(type, bytes, 0, &text);
    return text.data;
}
