#include "call/arguments.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/text.h"

static const char INVALID[] = "invalid_call";

/* The bytes that are being filled in. */
struct destination {
    struct call_arguments *arguments;
    unsigned holder;
    bool is_in_memory;
    uint32_t bit_offset;
    const char *name; /* of the member, if it has one */
    struct error *error;
};

static uint8_t *bytes_of(struct destination to)
{
    struct typed_value *holder = &to.arguments->values[to.holder];
    return (uint8_t *)(to.is_in_memory ? holder->referred : holder->passed).data;
}

static bool refuse(struct destination to, unsigned index, const char *objection)
{
    const struct function_call *call = to.arguments->call;
    AUTO_FREE char *place = to.name ? xasprintf("in %.60s", to.name) : xstrdup("there");
    text_make_printable(place);
    const char *advice = strchrnul(objection, ':');
    return error_set(to.error, INVALID, "argument %u, %.80s: %.100s takes %.*s %s%s",
                     call->values[index].argument, call->values[index].text, call->function,
                     (int)(advice - objection), objection, place, advice);
}

/* Gives the index of the next value within the braces, or 0 after the last. */
static unsigned next_member(const struct function_call *call, unsigned braces, unsigned previous)
{
    for (unsigned i = previous + 1; i < call->value_count; i++)
        if (call->values[i].parent == (int)braces)
            return i;
    return 0;
}

static bool is_pointer(const struct call_value *value)
{
    return value->kind == VALUE_BUFFER || value->kind == VALUE_END ||
           value->kind == VALUE_REFERENCE;
}

/* As with lanes, a type takes the signed and the unsigned numbers of its width. */
static bool fits(uint64_t value, unsigned bits)
{
    return bits >= 64 || value >> bits == 0 || (int64_t)value >> (bits - 1) == -1;
}

static bool store_integer(struct destination to, unsigned index, const struct value_type *type)
{
    const struct call_value *value = &to.arguments->call->values[index];
    if (value->kind != VALUE_INTEGER)
        return refuse(to, index, "a whole number");
    uint64_t bits = type->is_boolean ? value->integer != 0 : value->integer;
    if (!fits(bits, type->bits))
        return refuse(to, index, "a narrower integer");
    bool is_negative = type->kind == TYPE_SIGNED && (int64_t)value->integer < 0;
    for (uint32_t i = 0, bit = to.bit_offset; i < type->bits; i++, bit++)
        bytes_of(to)[bit / 8] |= (i < 64 ? bits >> i & 1 : is_negative) << bit % 8;
    return true;
}

static bool store_float(struct destination to, unsigned index, uint32_t size)
{
    const struct call_value *value = &to.arguments->call->values[index];
    if (value->kind > VALUE_DOUBLE)
        return refuse(to, index, "a floating-point number");
    union {
        float narrow;
        double wide;
        long double widest;
    } number;
    memset(&number, 0, sizeof number);
    double wide = value->kind == VALUE_INTEGER ? (double)(int64_t)value->integer : value->real;
    if (size == sizeof number.narrow)
        number.narrow = (float)wide;
    else if (size == sizeof number.wide)
        number.wide = wide;
    else
        number.widest = wide;
    memcpy(bytes_of(to) + to.bit_offset / 8, &number, size);
    return true;
}

/* The bits of one width of float are mostly denormals or huge numbers in the other. */
static bool check_buffer(struct destination to, unsigned index, struct value_type *pointer)
{
    const char *text = to.arguments->call->values[index].text;
    AUTO_TYPE struct value_type pointee = {0};
    if (*text != 'f' || !type_read(&pointer->pointee, &pointee) || pointee.kind != TYPE_FLOAT)
        return true;
    if (pointee.size == sizeof(float) && !text_starts_with(text, "f32"))
        return refuse(to, index, "a pointer to float: give f32");
    return pointee.size != sizeof(double) || text_starts_with(text, "f64") ||
           refuse(to, index, "a pointer to double: give f64");
}

// NOLINTBEGIN(misc-no-recursion): the depth of braces and of types is limited

static struct value_type type_of_members(const struct function_call *call, unsigned braces);

static struct value_type type_as_written(const struct function_call *call, unsigned index)
{
    const struct call_value *value = &call->values[index];
    if (value->kind == VALUE_BRACES)
        return type_of_members(call, index);
    if (value->kind == VALUE_FLOAT || value->kind == VALUE_DOUBLE)
        return type_scalar(TYPE_FLOAT, value->kind == VALUE_FLOAT ? sizeof(float) : sizeof(double));
    return type_scalar(is_pointer(value) ? TYPE_POINTER : TYPE_SIGNED, sizeof(uint64_t));
}

static struct value_type type_of_members(const struct function_call *call, unsigned braces)
{
    struct value_type type = {TYPE_STRUCTURE, .alignment = 1};
    for (unsigned i = braces; (i = next_member(call, braces, i));)
        type_append_member(&type, type_as_written(call, i));
    return type;
}

static bool store(struct destination to, unsigned index, struct value_type *type);

static bool store_in_member(struct destination to, unsigned index, const struct value_type *type,
                            uint32_t number)
{
    struct value_type member = type_member(type, number);
    to.bit_offset += member.bit_offset;
    to.name = member.name ? member.name : to.name;
    return store(to, index, &member);
}

/* As in C, the members that are left out are 0, and braces may hold a scalar. */
static bool store_members(struct destination to, unsigned braces, struct value_type *type)
{
    uint32_t most = !type_has_members(type)    ? 1
                    : type->kind == TYPE_UNION ? MIN(type->count, 1)
                                               : type->count;
    for (unsigned number = 0, i = braces; (i = next_member(to.arguments->call, braces, i));
         number++) {
        if (number == most) {
            AUTO_FREE char *limit = xasprintf("at most %u value%s", most, most == 1 ? "" : "s");
            return refuse(to, braces, limit);
        }
        if (!(type_has_members(type) ? store_in_member(to, i, type, number) : store(to, i, type)))
            return false;
    }
    return true;
}

static bool store_referred(struct destination to, unsigned index, struct value_type *pointer)
{
    AUTO_TYPE struct value_type pointee = {0};
    if (!type_read(&pointer->pointee, &pointee))
        return refuse(to, index,
                      "a pointer to a type that is incomplete or that uopd cannot make: give a "
                      "buffer, or call a wrapper");
    const struct function_call *call = to.arguments->call;
    unsigned count = 0;
    for (unsigned i = index; (i = next_member(call, index, i)); count++)
        if (pointer->pointee.addr && pointee.kind == TYPE_VOID &&
            call->values[i].kind == VALUE_INTEGER)
            return refuse(to, index,
                          "a pointer to void, so a whole number's width is not known: call a "
                          "wrapper that names the type");
    if (pointee.kind == TYPE_VOID)
        pointee = type_of_members(call, index);
    else if (!type_has_members(&pointee) && count > 1)
        pointee = type_array(pointee, count);
    struct typed_value *typed = &to.arguments->values[index];
    typed->size = pointee.size;
    typed->address = call_guarded_start(index, pointee.size, 0);
    buffer_extend(&typed->referred, pointee.size);
    return store_members((struct destination){to.arguments, index, true, .error = to.error}, index,
                         &pointee);
}

static bool store_pointer(struct destination to, unsigned index, struct value_type *type)
{
    const struct call_value *value = &to.arguments->call->values[index];
    if (!is_pointer(value))
        return (value->kind == VALUE_INTEGER && !value->integer) ||
               refuse(to, index, "a pointer: give a buffer such as u8[64], &{...}, or 0");
    struct typed_value *typed = &to.arguments->values[index];
    typed->holder = to.holder;
    typed->is_in_memory = to.is_in_memory;
    typed->offset = to.bit_offset / 8;
    typed->has_memory = value->kind != VALUE_END;
    typed->address = value->integer;
    typed->size = value->size;
    return value->kind == VALUE_REFERENCE ? store_referred(to, index, type)
                                          : check_buffer(to, index, type);
}

/* A number fills every lane of a vector, and a class that only wraps a value takes that. */
static bool store_without_braces(struct destination to, unsigned index, struct value_type *type)
{
    const struct call_value *value = &to.arguments->call->values[index];
    if (type->kind != TYPE_VECTOR && type->count != 1)
        return (value->kind == VALUE_INTEGER && !value->integer) ||
               refuse(to, index,
                      type->kind == TYPE_ARRAY ? "an array: write its elements in braces"
                                               : "a structure: write its members in braces");
    for (uint32_t i = 0; i < type->count; i++)
        if (!store_in_member(to, index, type, i))
            return false;
    return true;
}

static bool store(struct destination to, unsigned index, struct value_type *type)
{
    bool is_braces = to.arguments->call->values[index].kind == VALUE_BRACES;
    if (type->kind == TYPE_POINTER)
        return store_pointer(to, index, type);
    if (type_has_members(type))
        return (is_braces ? store_members : store_without_braces)(to, index, type);
    return type->kind == TYPE_FLOAT ? store_float(to, index, type->size)
                                    : store_integer(to, index, type);
}

// NOLINTEND(misc-no-recursion)

static const char *objection_to_passing(Dwarf_Die *holder, struct value_type *type)
{
    return !type_read(holder, type)       ? "a type that uopd cannot make: call a wrapper"
           : type->size > MAX_VALUE_BYTES ? "a value of over 1 KiB: call a wrapper"
           : type->is_nontrivial ? "an object with a destructor or copy constructor: call a wrapper"
                                 : NULL;
}

/* Callers extend a narrow integer to 32 bits, and clang's callees rely on that. */
static void extend(struct typed_value *typed, const struct value_type *type)
{
    if ((type->kind != TYPE_SIGNED && type->kind != TYPE_UNSIGNED) || type->size >= 4)
        return;
    bool is_negative = type->kind == TYPE_SIGNED && typed->passed.data[type->size - 1] & 0x80;
    memset(buffer_extend(&typed->passed, 4 - type->size), -is_negative, 4 - type->size);
    struct value_type word = type_scalar(type->kind, 4);
    type_shape(&word, typed->shape);
}

static bool convert_argument(struct destination to, Dwarf_Die *parameter, bool is_variadic)
{
    AUTO_TYPE struct value_type type = {0};
    const char *objection = parameter ? objection_to_passing(parameter, &type) : NULL;
    if (objection)
        return refuse(to, to.holder, objection);
    if (type.kind == TYPE_VOID)
        type = type_as_written(to.arguments->call, to.holder);
    if (is_variadic && !parameter && type.kind == TYPE_FLOAT)
        type = type_scalar(TYPE_FLOAT, sizeof(double));
    struct typed_value *typed = &to.arguments->values[to.holder];
    typed->shape = xcalloc(1, sizeof *typed->shape);
    type_shape(&type, typed->shape);
    buffer_extend(&typed->passed, type.size);
    if (!store(to, to.holder, &type))
        return false;
    extend(typed, &type);
    return true;
}

static bool check_signature(struct call_arguments *arguments, struct signature *signature,
                            struct error *error)
{
    const struct function_call *call = arguments->call;
    const char *objection = objection_to_passing(&signature->function, &arguments->result);
    if (objection)
        return error_set(error, INVALID, "%.100s returns %s", call->function, objection);
    unsigned wanted = signature->parameter_count;
    return !signature->is_known || call->argument_count == wanted ||
           (signature->is_variadic && call->argument_count > wanted) ||
           error_set(error, INVALID, "%s takes %u argument%s, and the call gives %u",
                     call->function, wanted, wanted == 1 ? "" : "s", call->argument_count);
}

bool call_arguments_convert(struct call_arguments *arguments, const struct function_call *call,
                            struct signature *signature, struct error *error)
{
    arguments->call = call;
    arguments->values = xcalloc(call->value_count + 1, sizeof *arguments->values);
    if (!check_signature(arguments, signature, error))
        return false;
    for (unsigned i = 0; i < call->value_count; i++) {
        unsigned number = call->values[i].argument - 1;
        if (call->values[i].parent == NO_PARENT &&
            !convert_argument((struct destination){arguments, i, .error = error},
                              number < signature->parameter_count ? &signature->parameters[number]
                                                                  : NULL,
                              signature->is_variadic))
            return false;
    }
    return true;
}

void call_arguments_free(struct call_arguments *arguments)
{
    for (unsigned i = 0; arguments->values && i < arguments->call->value_count; i++) {
        buffer_free(&arguments->values[i].referred);
        buffer_free(&arguments->values[i].passed);
        free(arguments->values[i].shape);
    }
    free(arguments->values);
    type_free(&arguments->result);
    *arguments = (struct call_arguments){0};
}

unsigned call_value_of_region(const struct call_arguments *arguments, unsigned region)
{
    unsigned index = 0;
    while (!arguments->values[index].size || region-- > 0)
        index++;
    return index;
}
