/* A call as a user writes it, and how its arguments reach the function. */
#pragma once

#include "base/error.h"
#include "measure/call_plan.h"

enum {
    MAX_CALL_ARGUMENTS = MAX_INTEGER_ARGUMENTS + MAX_FLOAT_ARGUMENTS
};

enum call_argument_kind {
    ARGUMENT_INTEGER,
    ARGUMENT_FLOAT,
    ARGUMENT_DOUBLE,
    ARGUMENT_BUFFER,
    ARGUMENT_END, /* of the buffer before it */
};

struct call_argument {
    enum call_argument_kind kind;
    char *text;
    uint64_t integer; /* of a buffer, its address */
    double real;
    uint64_t size; /* of a buffer, in bytes. Unless that is 0, it is the next requested region. */
};

struct function_call {
    char *function;
    struct call_argument arguments[MAX_CALL_ARGUMENTS];
    unsigned argument_count;
};

/* Accepts NULL. */
void call_free(struct function_call *call);

enum scalar_kind {
    SCALAR_UNKNOWN,
    SCALAR_VOID,
    SCALAR_SIGNED,
    SCALAR_UNSIGNED,
    SCALAR_POINTER,
    SCALAR_FLOAT,
    SCALAR_OTHER, /* a structure, a vector or a long double */
};

struct scalar_type {
    enum scalar_kind kind;
    unsigned size;
};

/* A function's type. Start with {0}, which is an unknown one. */
struct signature {
    struct scalar_type result, parameters[MAX_CALL_ARGUMENTS];
    unsigned parameter_count;
    bool is_known, is_variadic;
};

/* Gives the plan the arguments, converted as C would where the signature is known. Fails with
 * "invalid_call". */
bool call_pass_arguments(const struct function_call *call, const struct signature *signature,
                         struct call_plan *plan, struct error *error);

/* The number of the argument that is the region with that index, or -1. */
int call_argument_of_region(const struct function_call *call, unsigned region);

/* An argument's buffer lies just below this, with nothing mapped for half a stride on either
 * side. */
#define BUFFER_STRIDE 0x100000000UL
uint64_t call_guard_address(unsigned argument);
