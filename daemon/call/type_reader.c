/* Reading a type from DWARF. The file is the user's, so every member is checked to lie within its
 * structure. */
#include <dwarf.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "call/types.h"

enum {
    MOST_NESTING = 16,
    MOST_ENTRIES = 20000, /* that are looked at; a C++ class has many besides its members */
    LARGEST_BYTES = 1 << 20,
    LARGEST_ALIGNMENT = 64,
};

struct type_reader {
    unsigned depth, entries;
};

static Dwarf_Word number_of(Dwarf_Die *entry, int name, Dwarf_Word otherwise)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &value) == 0 ? value : otherwise;
}

static bool find_type(Dwarf_Die *holder, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(holder, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

/* x86-64's __float128 is as large as its long double, but is passed in another way. */
static bool read_float(Dwarf_Die *entry, int size, struct value_type *type)
{
    const char *name = dwarf_diename(entry);
    *type = type_scalar(TYPE_FLOAT, size);
    return size == sizeof(float) || size == sizeof(double) ||
           (size == sizeof(long double) && name && strcmp(name, "long double") == 0);
}

static bool read_number(Dwarf_Die *entry, struct value_type *type)
{
    int size = dwarf_bytesize(entry);
    Dwarf_Word encoding = number_of(entry, DW_AT_encoding, DW_ATE_signed);
    if (size < 1 || size > 16 || !powerof2(size))
        return false;
    if (encoding == DW_ATE_float)
        return read_float(entry, size, type);
    if (encoding == DW_ATE_complex_float) {
        type->kind = TYPE_STRUCTURE;
        for (int i = 0; size >= 8 && i < 2; i++)
            type_append_member(type, type_scalar(TYPE_FLOAT, size / 2));
        return type->count;
    }
    bool is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    *type = type_scalar(is_signed ? TYPE_SIGNED : TYPE_UNSIGNED, size);
    type->is_boolean = encoding == DW_ATE_boolean;
    return true;
}

// NOLINTBEGIN(misc-no-recursion): its depth is limited

static bool read_type(struct type_reader *reader, Dwarf_Die *holder, struct value_type *type);

/* Makes the array's elements rows, for each of its dimensions after the first. */
static void split_rows(Dwarf_Die *entry, struct value_type *type)
{
    Dwarf_Word lengths[MOST_NESTING];
    unsigned count = 0;
    Dwarf_Die range;
    for (int status = dwarf_child(entry, &range); status == 0 && count < MOST_NESTING;
         status = dwarf_siblingof(&range, &range))
        lengths[count++] =
            number_of(&range, DW_AT_count, number_of(&range, DW_AT_upper_bound, -1) + 1);
    while (count-- > 1 && lengths[count] && type->count && type->count % lengths[count] == 0) {
        *type->members = type_array(*type->members, lengths[count]);
        type->count /= lengths[count];
    }
}

static bool read_array(struct type_reader *reader, Dwarf_Die *entry, struct value_type *type)
{
    type->kind = dwarf_hasattr(entry, DW_AT_GNU_vector) ? TYPE_VECTOR : TYPE_ARRAY;
    struct value_type *element = type->members = xcalloc(1, sizeof *element);
    Dwarf_Word size = 0; /* of a flexible member */
    dwarf_aggregate_size(entry, &size);
    if (!read_type(reader, entry, element) || !element->size || size > LARGEST_BYTES)
        return false;
    type->count = size / element->size;
    type->size = type->count * element->size;
    type->alignment = type->kind == TYPE_VECTOR ? type->size : element->alignment;
    type->is_nontrivial = element->is_nontrivial;
    if (type->kind == TYPE_ARRAY)
        split_rows(entry, type);
    return type->kind == TYPE_ARRAY ||
           (powerof2(type->size) && type->size >= 8 && type->size <= WIDEST_VECTOR_BYTES &&
            !type_has_members(element));
}

/* Before DWARF 5, gcc counts a bit field from the top of its word. */
static Dwarf_Word find_bit_offset(Dwarf_Die *member, const struct value_type *type)
{
    Dwarf_Word start = 8 * number_of(member, DW_AT_data_member_location, 0);
    if (dwarf_hasattr(member, DW_AT_bit_offset))
        return start + 8ULL * type->size - type->bits - number_of(member, DW_AT_bit_offset, 0);
    return number_of(member, DW_AT_data_bit_offset, start);
}

static bool read_member(struct type_reader *reader, Dwarf_Die *entry, struct value_type *structure)
{
    AUTO_TYPE struct value_type member = {0};
    if (!read_type(reader, entry, &member) || member.kind == TYPE_VOID)
        return false;
    structure->is_nontrivial |= member.is_nontrivial;
    structure->alignment = MAX(structure->alignment, member.alignment);
    if (type_has_members(&member) && !member.count)
        return true;
    bool is_integer = member.kind == TYPE_SIGNED || member.kind == TYPE_UNSIGNED;
    Dwarf_Word whole = 8ULL * member.size, size = 8ULL * structure->size;
    Dwarf_Word bits = is_integer ? number_of(entry, DW_AT_bit_size, whole) : whole;
    member.bits = bits;
    Dwarf_Word offset = find_bit_offset(entry, &member);
    if (!bits || bits > whole || bits > size || offset > size - bits || (!is_integer && offset % 8))
        return false;
    member.bit_offset = offset;
    member.name = dwarf_diename(entry);
    *APPEND(structure->members, structure->count) = member;
    member = (struct value_type){0};
    return true;
}

static bool takes_only_own_class(Dwarf_Die *function, Dwarf_Die *class)
{
    Dwarf_Die parameter, reference, referred;
    return dwarf_child(function, &parameter) == 0 && dwarf_siblingof(&parameter, &parameter) == 0 &&
           find_type(&parameter, &reference) && dwarf_tag(&reference) != DW_TAG_pointer_type &&
           find_type(&reference, &referred) && referred.addr == class->addr &&
           dwarf_siblingof(&parameter, &parameter) != 0;
}

/* A virtual function, or the user's own destructor or copy or move constructor. */
static bool is_nontrivial_function(Dwarf_Die *function, Dwarf_Die *class)
{
    const char *name = dwarf_diename(function), *class_name = dwarf_diename(class);
    if (number_of(function, DW_AT_virtuality, DW_VIRTUALITY_none) != DW_VIRTUALITY_none)
        return true;
    if (!name || !class_name || dwarf_hasattr(function, DW_AT_artificial) ||
        dwarf_hasattr(function, DW_AT_deleted) ||
        number_of(function, DW_AT_defaulted, DW_DEFAULTED_no) == DW_DEFAULTED_in_class)
        return false;
    size_t length = strcspn(class_name, "<");
    return *name == '~' || (strlen(name) == length && strncmp(name, class_name, length) == 0 &&
                            takes_only_own_class(function, class));
}

static bool read_structure(struct type_reader *reader, Dwarf_Die *entry, struct value_type *type)
{
    int size = dwarf_bytesize(entry);
    if (size < 0 || size > LARGEST_BYTES)
        return false;
    *type = (struct value_type){dwarf_tag(entry) == DW_TAG_union_type ? TYPE_UNION : TYPE_STRUCTURE,
                                size, .alignment = 1};
    Dwarf_Die child;
    for (int status = dwarf_child(entry, &child); status == 0;
         status = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        bool is_member = (tag == DW_TAG_member && !dwarf_hasattr(&child, DW_AT_declaration)) ||
                         tag == DW_TAG_inheritance;
        if (++reader->entries > MOST_ENTRIES || tag == DW_TAG_variant_part ||
            (is_member && !read_member(reader, &child, type)))
            return false;
        type->is_nontrivial |= tag == DW_TAG_subprogram && is_nontrivial_function(&child, entry);
    }
    /* clang says so itself. */
    Dwarf_Word convention = number_of(entry, DW_AT_calling_convention, 0);
    if (convention)
        type->is_nontrivial = convention == DW_CC_pass_by_reference;
    Dwarf_Word stated = number_of(entry, DW_AT_alignment, type->alignment);
    while (size % type->alignment) /* it is packed */
        type->alignment /= 2;
    if (stated && size % stated == 0 && stated <= LARGEST_ALIGNMENT && powerof2(stated))
        type->alignment = stated;
    return true;
}

static bool read_entry(struct type_reader *reader, Dwarf_Die *entry, struct value_type *type)
{
    switch (dwarf_tag(entry)) {
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        *type = type_scalar(TYPE_POINTER, sizeof(uint64_t));
        type->pointee = *entry;
        return true;
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
        return read_number(entry, type);
    case DW_TAG_array_type:
        return read_array(reader, entry, type);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        return read_structure(reader, entry, type);
    default:
        return false;
    }
}

static bool read_type(struct type_reader *reader, Dwarf_Die *holder, struct value_type *type)
{
    Dwarf_Die entry;
    *type = (struct value_type){0};
    if (!holder->addr || !find_type(holder, &entry))
        return true;
    bool is_read = ++reader->depth <= MOST_NESTING && read_entry(reader, &entry, type);
    reader->depth--;
    return is_read;
}

// NOLINTEND(misc-no-recursion)

bool type_read(Dwarf_Die *holder, struct value_type *type)
{
    return read_type(&(struct type_reader){0}, holder, type);
}
