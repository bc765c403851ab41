/* Instruction forms, such as `imul r64, r64`, and the code that measures them. A form is known by
 * its name. All of this is deterministic, and safe in any thread. */
#pragma once

#include <stddef.h>

#include "arch/registers.h"
#include "base/buffer.h"

enum {
    FORM_NAME_BYTES = 80,
    OPERAND_LABEL_BYTES = 16,
    /* The memory that generated code addresses. */
    FORM_MEMORY_ADDRESS = 0x20000000,
    FORM_MEMORY_BYTES = 8192,
    HELPER_KINDS = 10,
    MAX_CHAIN_HELPERS = 3,
    MOST_BLOCKER_OUTPUTS = 4,
};

struct form_facts {
    char name[FORM_NAME_BYTES];
    const char *mnemonic, *extension;
    const char *skipped; /* why it cannot be measured on any host, or NULL */
    bool on_host;
    bool loads, stores;
    bool only_moves; /* it computes nothing, so its load or store may be all that it does */
    bool has_output; /* in a register, the flags or memory */
    bool writes_register, writes_flags, uses_masks;
    bool uses_x87_registers; /* as MMX does too */
    bool uses_divider;
    bool value_dependent; /* its time is known to depend on its operands' values */
    unsigned vector_bits; /* of its widest vector register */
};

/* Why this architecture has no forms, or NULL. */
const char *arch_forms_obstacle(void);

/* Takes any spelling of a form's name. */
bool arch_form_find(const char *spelling, struct form_facts *facts);

/* The mnemonic that a spelling starts with, as the forms spell it. It need not exist. */
void arch_form_mnemonic(const char *text, char mnemonic[FORM_NAME_BYTES]);

/* Every form, in no order and some more than once. The caller frees the array. */
struct form_facts *arch_forms_scan(size_t *count);

/* A loop within an experiment, by its offsets in the code. */
struct inner_loop {
    uint32_t start, end, trips;
};

/* Code to be timed in a loop, and the state that it needs. Start with {0}. */
struct experiment {
    struct buffer code;
    unsigned copies;        /* of the form */
    bool has_others;        /* other instructions, which may take some of the time */
    bool has_dependency;    /* through an implicit operand, and left unbroken */
    bool has_few_registers; /* so that a copy may wait for an earlier one's output */
    struct buffer fill;     /* repeated through the form's memory; empty if that is not used */
    struct register_value *registers;
    size_t register_count;
    unsigned unroll;        /* 0 to leave that to the harness */
    bool is_straight;       /* it is timed in a row of copies that runs once */
    struct inner_loop loop; /* zero without one */
};

void experiment_free(struct experiment *experiment);
#define AUTO_EXPERIMENT __attribute__((cleanup(experiment_free)))

/* In the order in which they stand for the form's latency. */
enum chain_kind {
    CHAIN_REGISTERS,
    CHAIN_FLAGS,
    CHAIN_ADDRESS,
    CHAIN_WRITE_MASK,
    CHAIN_MEMORY,
};

/* Copies of a form in which one output feeds one input, and nothing else is carried along. */
struct chain {
    char from[OPERAND_LABEL_BYTES], to[OPERAND_LABEL_BYTES];
    enum chain_kind kind;
    struct experiment experiment;
    unsigned helpers[MAX_CHAIN_HELPERS], helper_count; /* they follow each copy, in the chain */
    bool has_unknown_cost; /* of reading the output back from memory, or of a bypass delay */
    bool may_not_depend;   /* the input is only read to keep part of it, and is not the output */
};

/* Where there are none, `reason` says why. The caller frees the array and its experiments. */
struct chain *arch_form_chains(const char *name, size_t *count, const char **reason);

/* A chain that shows what a helper costs. Returns true if it is a round trip: the helper, and
 * another that leads back to its class of register. */
bool arch_helper_experiment(unsigned helper, struct experiment *experiment);

/* Independent copies of a form. Dependencies through implicit operands are broken after every
 * `break_period` copies, or left if that is 0. */
void arch_form_copies(const char *name, unsigned break_period, struct experiment *experiment);

/* One copy, whose registers all differ. Returns false for a form that is skipped, or has a prefix
 * such as `lock`. */
bool arch_form_sample(const char *name, struct experiment *experiment);

/* Copies of a form, each followed by `count` copies of a blocker that share no register with it.
 * Returns false if the two cannot run together. */
bool arch_form_beside(const char *name, const char *blocker_name, unsigned count,
                      struct experiment *experiment);

/* The same with no copy waiting for another. The blockers are spread evenly, or follow all copies.
 */
bool arch_form_mix(const char *name, const char *blocker_name, double blockers_per_copy,
                   bool in_runs, struct experiment *experiment);

/* What follows each copy: a branch to the next instruction, and instructions that need no port. */
struct padding {
    enum {
        BRANCH_NONE,
        BRANCH_IF_ZERO,
        BRANCH_UNLESS_ZERO
    } branch;
    unsigned fillers;
    bool uses_nops; /* in place of zeroing idioms */
};

bool arch_form_padded(const char *name, struct padding padding, struct experiment *experiment);

/* One copy whose sources and destination are one register. Returns false if they cannot be. */
bool arch_form_on_one_register(const char *name, struct experiment *experiment);

/* A chain of moves between two registers. Returns false if the form is no such move. */
bool arch_form_moves_back_and_forth(const char *name, struct experiment *experiment);

/* Why a form cannot serve as a blocker, or NULL. */
const char *arch_blocker_objection(const char *spelling);
