/* How the values of a call reach its function. */
#pragma once

#include "base/error.h"
#include "call/call.h"
#include "call/debug_info.h"
#include "call/types.h"
#include "measure/call_plan.h"
#include "snippet/requested_state.h"

/* A call's value, with the type that the function gives it. */
struct typed_value {
    /* A buffer's or a reference's memory, in the first call. */
    bool has_memory;
    uint64_t address, size;
    struct buffer referred; /* a reference's, without its pointers */

    /* Only of an argument. */
    struct value_shape *shape;
    struct buffer passed; /* without its pointers */

    /* Where a pointer goes: in what an argument passes, or in what a reference refers to. */
    unsigned holder, offset;
    bool is_in_memory;
};

/* Start with {0}. It borrows the call. */
struct call_arguments {
    const struct function_call *call;
    struct typed_value *values; /* one for each of the call's */
    struct value_type result;
};

/* Converts the values as C would where the signature is known. Fails with "invalid_call". */
bool call_arguments_convert(struct call_arguments *arguments, const struct function_call *call,
                            struct signature *signature, struct error *error);
void call_arguments_free(struct call_arguments *arguments);

/* The index of the value whose memory is the region with that index. */
unsigned call_value_of_region(const struct call_arguments *arguments, unsigned region);
