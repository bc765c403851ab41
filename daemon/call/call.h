/* A call as a user writes it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_CALL_ARGUMENTS = 20,
    MAX_CALL_VALUES = 128, /* arguments, and all that is within their braces */
    MAX_BRACE_DEPTH = 8,
    NO_PARENT = -1,
};

enum call_value_kind {
    VALUE_INTEGER,
    VALUE_FLOAT,
    VALUE_DOUBLE,
    VALUE_BUFFER,
    VALUE_END,       /* of the buffer before it */
    VALUE_BRACES,    /* its members follow */
    VALUE_REFERENCE, /* the address of such a value */
};

struct call_value {
    enum call_value_kind kind;
    char *text;
    unsigned argument; /* that it is or is part of, from 1 */
    int parent;        /* the index of the braces around it */
    uint64_t integer;  /* of a buffer, its address */
    double real;
    uint64_t size; /* of a buffer, in bytes. Unless that is 0, it is the next requested region. */
};

struct function_call {
    char *function;
    struct call_value *values; /* in the order of the text */
    unsigned value_count, argument_count;
};

/* Accepts NULL. */
void call_free(struct function_call *call);

/* A value's memory lies just below this, with nothing mapped for half a stride on either side. */
#define BUFFER_STRIDE 0x100000000UL
uint64_t call_guard_address(unsigned index);

/* Where so many bytes start at that offset in a cache line, and end within a line of the guard. */
uint64_t call_guarded_start(unsigned index, uint64_t size, unsigned offset);
