/* All that a text assembles to, linked to lie at MODULE_ADDRESS. Offsets count from there. */
#pragma once

#include "arch/code.h"
#include "base/buffer.h"
#include "base/error.h"

#define SETUP_SECTION ".text.uopd_setup"

enum {
    MAX_MODULE_BYTES = 1 << 20, /* not counting sections of zeros */
};

struct extent {
    uint32_t start, end;
};

/* A label, or with no name the start of a line. */
struct landmark {
    uint32_t offset;
    int line;
    char *name;
    bool is_function;
};

/* A use of a symbol that is not the text's own, or one that could not be linked. */
struct loose_end {
    uint32_t offset;
    bool unsupported; /* otherwise the symbol was given a place in scratch memory */
    char *name;       /* empty for a fixed address */
    bool is_thread_local;
};

/* Start with {0}. */
struct module {
    struct buffer bytes;
    uint64_t size; /* with the zeros that follow the bytes */
    bool has_data;
    bool is_for_windows; /* so its functions take their arguments in other registers */
    bool is_dump;        /* so a branch or operand of zero was never linked */
    struct extent *code; /* the sections that hold any, but for the set-up's */
    size_t code_count;
    struct extent setup;
    int misplaced_line;              /* the first with an instruction in a section of data, or 0 */
    struct landmark *lines, *labels; /* these and the loose ends are in order of offset */
    size_t line_count, label_count;
    struct landmark
        *contents; /* Arm's $d and $x: `line` is 1 where data starts, 0 where code does */
    size_t content_count;
    struct loose_end *loose_ends;
    size_t loose_end_count;
    struct landmark *variables; /* where each starts, without its name */
    size_t variable_count;
    bool has_functions;        /* some label is declared to be one */
    uint32_t code_alignment;   /* the most that a section of code asks for */
    bool is_compiled;          /* from source or an ELF file, so any lines are in no order */
    uint32_t *section_offsets; /* by index in the object; 0 for one that is not loaded */
    struct buffer object;      /* what it was linked from */
};

/* Links an object file from the assembler, which is not trusted. Fails with "assembly_error". */
bool module_link(struct module *module, const void *file, size_t size, struct error *error);

/* Appends the module's bytes as they would be if its code lay at `code_address`. Its data stay
 * where they are, and point to that code. */
void module_relink(const struct module *module, uint64_t code_address, struct buffer *out);

/* Adds machine code as a section. */
void module_add_code(struct module *module, const void *bytes, size_t size);

static inline struct code module_code(const struct module *module, struct extent span)
{
    return (struct code){(const uint8_t *)buffer_text(&module->bytes) + span.start,
                         .size = span.end - span.start};
}

/* As arch_reach, for an instruction that ends within `span`, with a target in the module. */
static inline struct reach module_reach(const struct module *module, struct extent span,
                                        uint32_t offset)
{
    return arch_reach(module_code(module, (struct extent){0, span.end}), offset);
}

/* Whether the direct branch or call at `offset` leads to something that the text does not hold. */
bool module_leads_out(const struct module *module, uint32_t offset, struct reach reach);

/* In a dump of an object file, a displacement of zero is one that the linker has yet to fill. */
static inline bool module_left_unlinked(const struct module *module, size_t offset,
                                        struct reach reach)
{
    return module->is_dump && reach.length > 4 && reach.target == (int64_t)(offset + reach.length);
}

/* Whether the instruction has a relative operand that points to nothing of the text's. */
bool module_operand_is_stray(const struct module *module, uint32_t offset, struct reach reach);

/* The place in scratch that such an operand gets. */
uint64_t stray_address(struct reach reach);

/* The outside symbol that the branch in `span` uses, or else its mnemonic, in quotes. The caller
 * frees it. */
char *module_describe(const struct module *module, struct extent span);

/* Beside the labels that branches use, such as .L3 and .LBB0_2, compilers put many of their own. */
bool label_is_for_debugger(const char *name);

/* The last of some landmarks that is at or before `offset`, or NULL. */
const struct landmark *landmark_before(const struct landmark *marks, size_t count, uint32_t offset);

/* The line that gave the byte at `offset`, or 0. */
int module_line_at(const struct module *module, uint32_t offset);

/* Whether the assembler said that the byte at `offset` is data, though it lies among code. */
bool module_marks_data(const struct module *module, uint32_t offset);

/* The first loose end in the span, or NULL. */
const struct loose_end *module_loose_end_in(const struct module *module, struct extent span);

void module_free(struct module *module);
