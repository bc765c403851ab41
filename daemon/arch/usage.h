/* What an instruction reads and writes, and all else that a model of a core needs to know of it. */
#pragma once

#include "arch/code.h"
#include "arch/forms.h"

/* The registers whose values are followed. The general ones come first. */
enum {
    TRACKED_STACK_POINTER = 4,
    TRACKED_VECTORS = 16,
    TRACKED_MASKS = 48,
    TRACKED_X87 = 56, /* from the top of the stack; MMX has the same eight */
    TRACKED_CARRY = 64,
    TRACKED_OTHER_FLAGS,
    TRACKED_REGISTERS,
    MAX_OPERAND_USES = 20,
};

/* The names under which a model has all branches of one kind. */
#define FORM_OF_BRANCH "jcc"
#define FORM_OF_JUMP "jmp"
#define FORM_OF_CALL "call"
#define FORM_OF_RETURN "ret"
/* A model has this only if that move differs from others. */
#define FORM_OF_STACK_COPY "mov r64, rsp"

struct operand_use {
    char label[OPERAND_LABEL_BYTES]; /* as a chain has it */
    uint8_t number;
    bool is_read, is_written, is_address;
};

struct instruction_usage {
    char form[FORM_NAME_BYTES]; /* without {evex} */
    bool is_evex, has_same_sources;
    unsigned length;
    enum flow flow;
    struct operand_use uses[MAX_OPERAND_USES];
    unsigned use_count;
    bool loads, stores;
    bool is_vector;     /* it has an operand that is no general register */
    bool is_plain_move; /* between memory and a general register, with no extension of a sign */
    bool is_indexed;    /* its address has an index register */
    bool is_complex;    /* and a scale, or a base and a displacement */
    bool is_relative;   /* or is relative to the instruction */
    bool is_on_stack;   /* or is based on the stack pointer */
    bool moves_stack;   /* as a push or a pop does */
    bool copies_stack_pointer; /* to another register */
    bool is_locked;
    bool has_immediate;
    bool changes_length; /* a prefix gives its immediate another size */
    bool is_barrier;     /* it waits for all before it, and all after it wait for it */
    bool uses_x87_stack;
    int x87_pushes;          /* negative for pops */
    int64_t displacement;    /* of its memory operand */
    unsigned constant_bytes; /* of its displacement and its immediates */
};

/* Returns false for bytes that are no instruction, and on an architecture without forms. */
bool arch_usage(struct code code, size_t offset, struct instruction_usage *usage);

const char *arch_tracked_register_name(unsigned number);
