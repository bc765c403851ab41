/* The addresses that code uses, found by running its integer arithmetic from its initial state, and
 * so which store each load reads. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct sim_code;

enum overlap {
    OVERLAP_NONE,
    OVERLAP_SAME_START, /* the store holds all that is loaded, from its own start */
    OVERLAP_WITHIN,     /* or from further in */
    OVERLAP_PARTIAL,
};

/* Of one run of one instruction. Where it makes several accesses, these are its last. */
struct access {
    uint64_t load_address, store_address;
    uint16_t load_bytes, store_bytes;
    uint8_t spared_bytes; /* of a division: the leading bytes of its quotient that are 0 */
    enum overlap overlap; /* with the latest store to any of the bytes that it loads */
    uint32_t writer;      /* that store's place in the run */
};

struct access_trace;

/* It borrows the code, but not the struct. */
struct access_trace *access_trace_new(const struct sim_code *code);
/* Accepts NULL. */
void access_trace_free(struct access_trace *trace);

/* Of the instruction that runs after so many others. */
struct access access_trace_at(struct access_trace *trace, uint32_t sequence);
