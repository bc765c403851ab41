#include "engine/call_mismatch.h"

#include <string.h>

#include "engine/call_program.h"

static char *describe_as(const struct call_program *call, const struct value_type *type)
{
    struct value_shape shape;
    uint8_t bytes[MAX_VALUE_BYTES];
    type_shape(type, &shape);
    arch_read_result(&call->result, &shape, bytes);
    return type_describe_value(type, bytes);
}

char *call_describe_result(const struct call_program *call)
{
    return describe_as(call, &call->arguments.result);
}

uint64_t call_float_result(const struct call_program *call)
{
    uint64_t bits;
    memcpy(&bits, call->result.vectors[0], sizeof bits);
    return bits;
}

static bool have_same_arguments(const struct function_call *a, const struct function_call *b)
{
    for (unsigned i = 0; i < a->value_count && i < b->value_count; i++) {
        const struct call_value *own = &a->values[i], *other = &b->values[i];
        if (own->kind != other->kind || own->parent != other->parent ||
            own->integer != other->integer || own->real != other->real ||
            own->size != other->size ||
            (own->kind == VALUE_BUFFER && strcmp(own->text, other->text) != 0))
            return false;
    }
    return a->value_count == b->value_count;
}

/* Either register may hold anything if the function returns its result in the other, or none. */
static void compare_untyped_results(const struct call_program *a, const struct call_program *b,
                                    struct notes *mismatches)
{
    uint64_t first = a->result.integers[0], second = b->result.integers[0];
    bool returns_same_float =
        call_float_result(a) == call_float_result(b) &&
        memcmp(a->result.vectors[0], a->placed[PLACED_AT_GUARD].frame.vectors[0], sizeof first) !=
            0;
    if ((uint32_t)first != (uint32_t)second && !returns_same_float && !a->has_written &&
        !b->has_written)
        notes_add(mismatches, "returned",
                  "A leaves 0x%llx in the integer return register, and B 0x%llx; without debug "
                  "information, uopd cannot tell whether that is the result",
                  (unsigned long long)first, (unsigned long long)second);
}

static void compare_results(const struct call_program *a, const struct call_program *b,
                            struct notes *mismatches)
{
    if (!a->has_signature && !b->has_signature) {
        compare_untyped_results(a, b, mismatches);
        return;
    }
    const struct value_type *of_a = &(a->has_signature ? a : b)->arguments.result;
    const struct value_type *of_b = &(b->has_signature ? b : a)->arguments.result;
    AUTO_FREE char *first = describe_as(a, of_a), *second = describe_as(b, of_b);
    if (first && second && strcmp(first, second) != 0)
        notes_add(mismatches, "returned", "A returns %s, and B returns %s", first, second);
}

bool call_mismatches_find(const struct program *a, const struct program *b,
                          struct notes *mismatches)
{
    if (!a->call || !b->call ||
        !have_same_arguments(a->call->arguments.call, b->call->arguments.call))
        return false;
    compare_results(a->call, b->call, mismatches);
    const struct function_call *call = a->call->arguments.call;
    for (unsigned i = 0; i < call->value_count; i++) {
        const struct call_value *value = &call->values[i];
        AUTO_FREE char *what = xasprintf("argument %u", value->argument);
        if (a->call->hashes[i] != b->call->hashes[i])
            notes_add(mismatches, what, "A and B leave different values in %s, %.80s%s", what,
                      value->text, *value->text == 'f' ? ", perhaps only by rounding" : "");
    }
    return true;
}
