#include "engine/call_mismatch.h"

#include <string.h>

#include "engine/call_program.h"

static char *describe_as(const struct call_program *call, struct scalar_type type)
{
    unsigned shift = type.size ? 64 - 8 * type.size : 0;
    double wide;
    float narrow;
    memcpy(&wide, &call->floating, sizeof wide);
    memcpy(&narrow, &call->floating, sizeof narrow);
    switch (type.kind) {
    case SCALAR_FLOAT:
        return type.size == sizeof narrow ? xasprintf("%.9g", narrow) : xasprintf("%.17g", wide);
    case SCALAR_SIGNED:
        return xasprintf("%lld", (long long)(call->integer << shift) >> shift);
    case SCALAR_UNSIGNED:
        return xasprintf("%llu", (unsigned long long)(call->integer << shift >> shift));
    case SCALAR_POINTER:
        return xasprintf("0x%llx", (unsigned long long)call->integer);
    default:
        return NULL;
    }
}

char *call_describe_result(const struct call_program *call)
{
    return describe_as(call, call->signature.result);
}

static bool have_same_arguments(const struct function_call *a, const struct function_call *b)
{
    for (unsigned i = 0; i < a->argument_count && i < b->argument_count; i++) {
        const struct call_argument *own = &a->arguments[i], *other = &b->arguments[i];
        if (own->kind != other->kind || own->integer != other->integer ||
            own->real != other->real || own->size != other->size ||
            (own->kind == ARGUMENT_BUFFER && strcmp(own->text, other->text) != 0))
            return false;
    }
    return a->argument_count == b->argument_count;
}

/* Either register may hold anything if the function returns its result in the other, or none. */
static void compare_untyped_results(const struct call_program *a, const struct call_program *b,
                                    struct notes *mismatches)
{
    bool returns_same_float = a->floating == b->floating && a->floating != a->plan.floats[0];
    if ((uint32_t)a->integer != (uint32_t)b->integer && !returns_same_float && !a->written &&
        !b->written)
        notes_add(mismatches, "returned",
                  "A leaves 0x%llx in the integer return register, and B 0x%llx; without debug "
                  "information, uopd cannot tell whether that is the result",
                  (unsigned long long)a->integer, (unsigned long long)b->integer);
}

static void compare_results(const struct call_program *a, const struct call_program *b,
                            struct notes *mismatches)
{
    if (!a->signature.is_known && !b->signature.is_known) {
        compare_untyped_results(a, b, mismatches);
        return;
    }
    struct scalar_type of_a = (a->signature.is_known ? a : b)->signature.result;
    struct scalar_type of_b = (b->signature.is_known ? b : a)->signature.result;
    AUTO_FREE char *first = describe_as(a, of_a), *second = describe_as(b, of_b);
    if (first && second && strcmp(first, second) != 0)
        notes_add(mismatches, "returned", "A returns %s, and B returns %s", first, second);
}

bool call_mismatches_find(const struct program *a, const struct program *b,
                          struct notes *mismatches)
{
    if (!a->call || !b->call || !have_same_arguments(a->call->call, b->call->call))
        return false;
    compare_results(a->call, b->call, mismatches);
    const struct function_call *call = a->call->call;
    for (unsigned i = 0; i < call->argument_count; i++) {
        AUTO_FREE char *what = xasprintf("argument %u", i + 1);
        const char *text = call->arguments[i].text;
        if (a->call->hashes[i] != b->call->hashes[i])
            notes_add(mismatches, what, "A and B leave different values in argument %u, %s%s",
                      i + 1, text, *text == 'f' ? ", perhaps only by rounding" : "");
    }
    return true;
}
