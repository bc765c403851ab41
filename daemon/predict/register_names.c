/* The numbers are learnt by assembling, for each register, an instruction that starts with it. */
#include "predict/register_names.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "predict/disassembly.h"

/* Each is a list of names, or a stem with numbers from `first` up to `end` and an ending. */
static const struct family {
    const char *before, *after; /* the instruction's text around the register */
    const char *names, *ending;
    int first, end;
} families[] = {
    {"neg ", "", .names = "AL CL DL BL AH CH DH BH SPL BPL SIL DIL AX CX DX BX SP BP SI DI"},
    {"neg ", "", .names = "EAX ECX EDX EBX ESP EBP ESI EDI RAX RCX RDX RBX RSP RBP RSI RDI"},
    {"neg ", "", "R", "B", 8, 16},
    {"neg ", "", "R", "W", 8, 16},
    {"neg ", "", "R", "D", 8, 16},
    {"neg ", "", "R", "", 8, 16},
    {"mov ", ", ax", .names = "ES CS SS DS FS GS"},
    {"neg byte ptr [", "]", .names = "RIP EIP"},
    {"vmovups ", ", [rax]", "XMM", "", 0, 32},
    {"vmovups ", ", [rax]", "YMM", "", 0, 32},
    {"vmovups ", ", [rax]", "ZMM", "", 0, 32},
    {"knotw ", ", k0", "K", "", 0, 8},
    {"vp2intersectd ", ", zmm0, zmm0", .names = "K0_K1 K2_K3 K4_K5 K6_K7"},
    {"pxor ", ", mm0", "MM", "", 0, 8},
    {"tilezero ", "", "TMM", "", 0, 8},
    {"ffree ", "", "ST(", ")", 0, 8},
};

static void add_probe(struct buffer *text, json_t *operands, const struct family *family,
                      const char *name)
{
    int written = (int)strcspn(name, "_"); /* a pair is written as its first register */
    buffer_printf(text, "%s%.*s%s\n", family->before, written, name, family->after);
    json_array_append_new(operands, text_starts_with(name, "ST(")
                                        ? json_sprintf("Reg:ST%c", name[3])
                                        : json_sprintf("Reg:%s", name));
}

static void add_family(struct buffer *text, json_t *operands, const struct family *family)
{
    AUTO_FREE char *list = family->ending ? NULL : xstrdup(family->names);
    for (char *rest = list; rest;)
        add_probe(text, operands, family, strsep(&rest, " "));
    for (int i = family->first; i < family->end; i++) {
        AUTO_FREE char *name = xasprintf("%s%d%s", family->names, i, family->ending);
        add_probe(text, operands, family, name);
    }
}

/* From `Reg:49` to `Reg:RAX`, or NULL. */
static json_t *learn_names(struct llvm *llvm)
{
    AUTO_BUFFER struct buffer text = {0};
    AUTO_JSON json_t *operands = json_array(), *names = json_pack("{ss}", "Reg:0", "Reg:");
    for (size_t i = 0; i < COUNT_OF(families); i++)
        add_family(&text, operands, &families[i]);
    AUTO_FREE char *options = disassembly_options(ARCH_X86_64, "-x86-asm-syntax=intel");
    AUTO_OUTPUT struct tool_output output;
    struct error ignored;
    if (!llvm_run(llvm, LLVM_MC, options, text.data, &output, &ignored))
        return NULL;
    char *rest = output.printed.data;
    for (size_t i = 0; i < json_array_size(operands); i++) {
        AUTO_LLVM_INSTRUCTION struct llvm_instruction probe = {0};
        if (!disassembly_next(&rest, &probe) || !probe.operand_count)
            return NULL;
        json_object_set(names, probe.operands[0], json_array_get(operands, i));
    }
    return TAKE(names);
}

static bool is_numbered(const char *operand)
{
    return text_starts_with(operand, "Reg:") && isdigit((unsigned char)operand[strlen("Reg:")]);
}

/* Returns false if the names are not to be had. */
static bool rename_operands(struct llvm *llvm, struct llvm_instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        char **operand = &instruction->operands[i];
        if (!is_numbered(*operand))
            continue;
        if (!llvm->register_names && !(llvm->register_names = learn_names(llvm)))
            return false;
        AUTO_FREE char *number = *operand;
        *operand = xstrdup(json_text(llvm->register_names, number, number));
    }
    return true;
}

void register_names_apply(struct llvm *llvm, enum architecture architecture, struct blocks blocks)
{
    for (size_t i = 0; architecture == ARCH_X86_64 && i < blocks.count; i++)
        for (size_t j = 0; j < blocks.items[i]->listing.count; j++)
            if (!rename_operands(llvm, &blocks.items[i]->llvm[j]))
                return;
}
