/* Memory as the runner would give it, and the inputs that emulated code finds there. */
#pragma once

#include "loop/target.h"
#include "loop/value.h"

enum {
    MAX_INPUTS = 64
};

/* What one run has read, numbered in order of first use. */
struct inputs {
    unsigned count;
    struct argument items[MAX_INPUTS];
};

/* Gives the input at that place, which has its role from `arguments` or else from `fallback`. */
struct value inputs_read(struct inputs *inputs, const struct arguments *arguments,
                         struct argument fallback);

/* Those of a set that have one of the roles, which are given as a mask too. */
uint64_t inputs_with_roles(const struct inputs *inputs, uint64_t set, unsigned roles);

#define ROLE_BIT(role) (1U << ROLE_##role)
#define SIZED_ROLES (ROLE_BIT(SIZE) | ROLE_BIT(LARGER_SIZE) | ROLE_BIT(END))

struct cell;

struct emulated_memory {
    const struct target *target;
    const struct arguments *arguments;
    struct inputs *inputs;
    uint64_t entry_stack; /* the stack pointer at the start */
    bool is_in_loop;      /* so what was stored before has its own address as its origin */
    bool is_full;
    struct cell *cells;
    uint32_t generation, cell_count;
};

/* Forgets all that was stored. The first call allocates. */
void emulated_memory_reset(struct emulated_memory *memory);
void emulated_memory_free(struct emulated_memory *memory);

/* `may_be_field` says that the load always has this address. */
struct value emulated_memory_load(struct emulated_memory *memory, uint64_t address, unsigned bytes,
                                  bool may_be_field);
void emulated_memory_store(struct emulated_memory *memory, uint64_t address, unsigned bytes,
                           struct value value);
bool emulated_memory_changed_in_loop(const struct emulated_memory *memory, uint64_t address);

/* The same for all addresses of one region, variable or buffer; 0 where there is none. */
uint64_t emulated_memory_object(const struct emulated_memory *memory, uint64_t address);

/* The bytes from an address to the end of its region or buffer, or to the start; else 0. */
uint64_t emulated_memory_room(const struct emulated_memory *memory, uint64_t address, bool upward);
