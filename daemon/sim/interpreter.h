/* Runs instructions on concrete integers. What it cannot compute gets a value that depends only on
 * the inputs, so that equal addresses still come out equal. */
#pragma once

#include "arch/operation.h"
#include "sim/accesses.h"
#include "snippet/requested_state.h"

#define BEFORE_THE_RUN UINT32_MAX

/* Start with {0}. */
struct lifted_code {
    struct operation *operations;
    size_t operation_count;
    size_t *ends; /* of each instruction's operations */
    size_t count;
};

/* `offsets` are as in a code_input. */
void lifted_code_read(struct lifted_code *lifted, struct code code, const int64_t *offsets);
void lifted_code_free(struct lifted_code *lifted);

struct interpreter {
    uint64_t holders[HOLDERS];
    const struct requested_state *requested;
    struct stored_word *words; /* a hash table */
    size_t word_count, capacity;
};

/* It borrows `requested`, which may be NULL. */
void interpreter_start(struct interpreter *interpreter, const struct initial_state *state,
                       const struct requested_state *requested);
void interpreter_free(struct interpreter *interpreter);

/* Later loads name this instruction by `sequence`. */
struct access interpreter_run(struct interpreter *interpreter, const struct lifted_code *lifted,
                              size_t index, uint32_t sequence);
