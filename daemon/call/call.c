#include "call/call.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char INVALID[] = "invalid_call";

void call_free(struct function_call *call)
{
    if (!call)
        return;
    free(call->function);
    for (unsigned i = 0; i < call->argument_count; i++)
        free(call->arguments[i].text);
    free(call);
}

int call_argument_of_region(const struct function_call *call, unsigned region)
{
    for (unsigned i = 0; i < call->argument_count; i++)
        if (call->arguments[i].size && region-- == 0)
            return (int)i;
    return -1;
}

static bool is_pointer(const struct call_argument *argument)
{
    return argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_END;
}

static struct scalar_type type_as_written(const struct call_argument *argument)
{
    switch (argument->kind) {
    case ARGUMENT_FLOAT:
        return (struct scalar_type){SCALAR_FLOAT, sizeof(float)};
    case ARGUMENT_DOUBLE:
        return (struct scalar_type){SCALAR_FLOAT, sizeof(double)};
    default:
        return (struct scalar_type){is_pointer(argument) ? SCALAR_POINTER : SCALAR_SIGNED,
                                    sizeof(uint64_t)};
    }
}

/* As with lanes, a type takes the signed and the unsigned numbers of its width. */
static bool fits(uint64_t value, unsigned size)
{
    return size >= sizeof value || value >> 8 * size == 0 || (int64_t)value >> (8 * size - 1) == -1;
}

static const char *find_objection(const struct call_argument *argument, struct scalar_type type)
{
    bool is_integer = argument->kind == ARGUMENT_INTEGER;
    switch (type.kind) {
    case SCALAR_POINTER:
        return is_pointer(argument) || (is_integer && !argument->integer)
                   ? NULL
                   : "takes a pointer there: give a buffer such as u8[64], or 0";
    case SCALAR_FLOAT:
        return is_pointer(argument) ? "takes a floating-point number there" : NULL;
    case SCALAR_SIGNED:
    case SCALAR_UNSIGNED:
        return !is_integer                           ? "takes a whole number there"
               : !fits(argument->integer, type.size) ? "takes a narrower integer there"
                                                     : NULL;
    default:
        return "takes a structure, vector or long double by value there; call a wrapper that takes "
               "a pointer to it";
    }
}

static uint64_t float_bits(const struct call_argument *argument, unsigned size)
{
    double wide =
        argument->kind == ARGUMENT_INTEGER ? (double)(int64_t)argument->integer : argument->real;
    float narrow = (float)wide;
    uint64_t bits = 0;
    memcpy(&bits, size == sizeof narrow ? (void *)&narrow : (void *)&wide, size);
    return bits;
}

/* Callers extend a narrow integer to 32 bits, and clang's callees rely on that. */
static uint64_t integer_bits(uint64_t value, struct scalar_type type)
{
    unsigned shift = 64 - 8 * type.size;
    return type.kind == SCALAR_SIGNED ? (uint64_t)((int64_t)(value << shift) >> shift)
                                      : value << shift >> shift;
}

static bool check_count(const struct function_call *call, const struct signature *signature,
                        struct error *error)
{
    unsigned wanted = signature->parameter_count;
    if (signature->result.kind == SCALAR_OTHER)
        return error_set(error, INVALID,
                         "%s returns a structure, vector or long double; call a wrapper that "
                         "stores it through a pointer",
                         call->function);
    return !signature->is_known || call->argument_count == wanted ||
           (signature->is_variadic && call->argument_count > wanted) ||
           error_set(error, INVALID, "%s takes %u argument%s, and the call gives %u",
                     call->function, wanted, wanted == 1 ? "" : "s", call->argument_count);
}

bool call_pass_arguments(const struct function_call *call, const struct signature *signature,
                         struct call_plan *plan, struct error *error)
{
    if (!check_count(call, signature, error))
        return false;
    for (unsigned i = 0; i < call->argument_count; i++) {
        const struct call_argument *argument = &call->arguments[i];
        struct scalar_type type =
            i < signature->parameter_count ? signature->parameters[i] : type_as_written(argument);
        const char *objection = find_objection(argument, type);
        if (objection)
            return error_set(error, INVALID, "argument %u, %s: %s %s", i + 1, argument->text,
                             call->function, objection);
        bool is_float = type.kind == SCALAR_FLOAT;
        if (is_float ? plan->float_count == MAX_FLOAT_ARGUMENTS
                     : plan->integer_count == MAX_INTEGER_ARGUMENTS)
            return error_set(
                error, INVALID,
                "a call may have %d integers and buffers, and %d floating-point numbers",
                MAX_INTEGER_ARGUMENTS, MAX_FLOAT_ARGUMENTS);
        if (is_float)
            plan->floats[plan->float_count++] = float_bits(argument, type.size);
        else
            plan->integers[plan->integer_count++] = integer_bits(argument->integer, type);
    }
    return true;
}

/* Zen's L1 cache tells the lines of a set apart by a hash of address bits 12 to 27, so buffers that
 * were whole strides apart would evict each other. Each gets its own pages within those bits, past
 * the ones that a small file's data has. */
uint64_t call_guard_address(unsigned argument)
{
    enum {
        FIRST_STRIDE = 16,
        FIRST_PAGE = 96,
        PAGES_APART = 9, /* a buffer that fills the cache spans so many */
    };
    return (FIRST_STRIDE + argument) * BUFFER_STRIDE +
           (FIRST_PAGE + PAGES_APART * argument) * (uint64_t)getpagesize();
}
