/* The types of a function's arguments and result, as DWARF describes them. */
#pragma once

#include <elfutils/libdw.h>

#include "arch/call.h"

enum type_kind {
    TYPE_VOID,
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_POINTER,
    TYPE_FLOAT,
    TYPE_STRUCTURE, /* a complex number too */
    TYPE_UNION,
    TYPE_ARRAY,
    TYPE_VECTOR,
};

/* Start with {0}, which is void. `name` and `pointee` hold only while the DWARF is open. */
struct value_type {
    enum type_kind kind;
    uint32_t size, alignment;
    struct value_type *members; /* of an array or a vector, only its first element */
    uint32_t count;             /* of members or elements */
    bool is_boolean;
    bool is_nontrivial; /* C++ code must run to copy or destroy it */
    Dwarf_Die pointee;  /* zeros if it is not known */

    /* As a member of another. */
    const char *name;
    uint32_t bit_offset, bits;
};

/* The type of a parameter, a member, a function's result, or what a pointer points to. Returns
 * false if uopd cannot make such a value; free it either way. */
bool type_read(Dwarf_Die *holder, struct value_type *type);
void type_free(struct value_type *type);
#define AUTO_TYPE __attribute__((cleanup(type_free)))

struct value_type type_scalar(enum type_kind kind, uint32_t size);

/* Takes the element over. */
struct value_type type_array(struct value_type element, uint32_t count);

/* Takes the member over, and puts it after the others, as C would. */
void type_append_member(struct value_type *structure, struct value_type member);

/* A borrowed copy, with its own offset. */
struct value_type type_member(const struct value_type *type, uint32_t index);

static inline bool type_has_members(const struct value_type *type)
{
    return type->kind >= TYPE_STRUCTURE;
}

void type_shape(const struct value_type *type, struct value_shape *shape);

/* The value as C would write it. The caller frees it; NULL for void. */
char *type_describe_value(const struct value_type *type, const uint8_t *bytes);
