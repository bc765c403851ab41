/* Reading and adjusting a snippet's machine code. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_INSTRUCTION_BYTES = 15,
    RELATIVE_PAGE_BYTES = 4096,
};

/* A relative operand that each copy of the code must aim at the same address. Offsets are in the
 * code: `field` is where the displacement starts, and `origin` where its instruction ends. */
struct fixup {
    uint32_t field, origin;
    uint64_t target;
};

struct code {
    const uint8_t *bytes;
    size_t size;
    const struct fixup *fixups;
    size_t fixup_count;
};

struct instruction {
    size_t length;
    bool enters_kernel;
    char text[128];
};

/* Decodes the instruction at `offset`. What cannot be decoded comes back as data. */
void arch_decode(struct code code, size_t offset, struct instruction *instruction);

enum flow {
    FLOW_ONWARD,
    FLOW_PADDING,     /* a NOP */
    FLOW_CONDITIONAL, /* this and the next two have a target */
    FLOW_JUMP,
    FLOW_CALL,
    FLOW_RETURN,
    FLOW_UNKNOWN, /* an indirect jump, or bytes that are no instruction */
};

enum relative {
    RELATIVE_NONE,
    RELATIVE_FAR,  /* a fixup can aim it at any of the daemon's memory */
    RELATIVE_PAGE, /* the same, but it means the start of the page that holds its target */
    RELATIVE_NEAR, /* it cannot reach from a copy of the code to any data outside */
};

/* How an instruction depends on where it lies. */
struct reach {
    size_t length;
    enum flow flow;
    enum relative relative; /* its operand of that kind */
    int64_t target;         /* of a branch or a relative operand, as an offset in the code */
    unsigned field;         /* where a relative operand's displacement starts */
    unsigned access_bytes;  /* at a relative operand; 0 if only its address is taken */
    bool indexed;           /* it has a memory operand with a base or index register */
    bool is_indirect;       /* a jump or call to an address in a register or in memory */
    bool is_indirect_call;
};

struct reach arch_reach(struct code code, size_t offset);

/* Makes a branch lead to the next instruction either way. It keeps its length and still fuses, and
 * a conditional one gets a condition that is seldom true, since taken branches are slow in a row.
 */
void arch_disarm_branch(uint8_t *instruction, size_t length);

/* Applies an ELF relocation at `place`, which has `room` bytes and will lie at `address`. Returns
 * false for a type that is not supported. */
bool arch_relocate(uint32_t type, uint8_t *place, size_t room, uint64_t address, uint64_t value);

/* Whether the relocation refers to a table entry that holds its symbol's address. */
bool arch_relocation_is_indirect(uint32_t type);

/* What that entry holds: the address or, for a thread-local symbol, its offset. */
uint64_t arch_table_entry(uint32_t type, uint64_t address);

/* An address inside the instruction that raised `signal`, given the one that the kernel saved. */
uint64_t arch_faulting_address(int signal, uint64_t program_counter);
