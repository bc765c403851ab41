#include "predict/disassembly.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "predict/register_names.h"

/* llvm-mc prints none, one or several instructions for each of ours, so one that no one uses
 * stands between them: `enter` or `hlt`, with odd operands. */
static const char *const dividers[] = {[ARCH_X86_64] = "c83c7aa7", [ARCH_AARCH64] = "80474fd4"};

/* Drops the comment's mark from the end, and the prefixes that llvm-mca would take for
 * instructions from the start. */
static char *clean_statement(char *text)
{
    static const char *const prefixes[] = {"addr32 ", "data16 ", "lock "};
    text_make_printable(text);
    size_t length = 0;
    for (const char *at = text; *at; at++)
        if (*at != ' ' || (length && text[length - 1] != ' '))
            text[length++] = *at;
    while (length && strchr("#/ ", text[length - 1]))
        length--;
    text[length] = '\0';
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(text, prefixes[i]))
            text += strlen(prefixes[i]);
    return xstrdup(text);
}

static void read_operands(char **rest, struct llvm_instruction *instruction)
{
    static const char mark[] = "<MCOperand ";
    while (*rest && memmem(*rest, strcspn(*rest, "\n"), mark, strlen(mark))) {
        char *operand = strstr(strsep(rest, "\n"), mark) + strlen(mark);
        text_make_printable(operand);
        *APPEND(instruction->operands, instruction->operand_count) =
            xstrndup(operand, strcspn(operand, ">"));
    }
}

bool disassembly_next(char **rest, struct llvm_instruction *instruction)
{
    static const char mark[] = "<MCInst #";
    llvm_instruction_free(instruction);
    for (char *line; (line = strsep(rest, "\n"));) {
        char *opcode = strstr(line, mark);
        if (!opcode)
            continue;
        *opcode = '\0';
        opcode += strlen(mark);
        opcode += strspn(opcode, "0123456789 ");
        opcode[strcspn(opcode, ">")] = '\0';
        text_make_printable(opcode);
        if (text_ends_with(opcode, "_PREFIX"))
            continue;
        *instruction = (struct llvm_instruction){clean_statement(line), .opcode = xstrdup(opcode)};
        read_operands(rest, instruction);
        return true;
    }
    return false;
}

static void add_line(struct buffer *input, const char *hex)
{
    buffer_printf(input, "[");
    for (; hex[0] && hex[1]; hex += 2)
        buffer_printf(input, " 0x%.2s", hex);
    buffer_printf(input, "]\n");
}

static void write_block(struct buffer *input, const struct block *block)
{
    const char *divider = dividers[ARCH_NATIVE];
    for (size_t i = 0; i < block->listing.count; i++) {
        const struct listed_instruction *listed = &block->listing.items[i];
        struct hex hex = listed_hex(listed);
        bool is_divider = text_ends_with(hex.text, divider) &&
                          (strlen(hex.text) == strlen(divider) || strstr(listed->text, "enter"));
        if (!is_divider)
            add_line(input, hex.text);
        add_line(input, divider);
    }
}

/* Returns whether exactly one instruction came before the divider. */
static bool read_instruction(char **rest, const char *divider, struct llvm_instruction *instruction)
{
    AUTO_LLVM_INSTRUCTION struct llvm_instruction next = {0};
    unsigned count = 0;
    while (disassembly_next(rest, &next) && strcmp(next.text, divider) != 0) {
        if (count++ == 0) {
            *instruction = next;
            next = (struct llvm_instruction){0};
        }
    }
    return count == 1;
}

static void read_block(const struct llvm *llvm, char **rest, const char *divider,
                       struct block *block)
{
    block->llvm = xcalloc(block->listing.count, sizeof *block->llvm);
    for (size_t i = 0; i < block->listing.count; i++) {
        const struct listed_instruction *listed = &block->listing.items[i];
        if (!read_instruction(rest, divider, &block->llvm[i]) && !block->error.code)
            error_set_at(&block->error, "unsupported_instruction", listed->line,
                         "LLVM %s does not know `%s` (%s) as an instruction", llvm->version,
                         listed->text, listed_hex(listed).text);
    }
}

void disassembly_name(struct llvm *llvm, struct blocks blocks)
{
    AUTO_BLOCKS struct blocks unnamed = {0};
    AUTO_BUFFER struct buffer input = {0};
    add_line(&input, dividers[ARCH_NATIVE]);
    for (size_t i = 0; i < blocks.count; i++) {
        if (!blocks.items[i]->llvm) {
            blocks_add(&unnamed, blocks.items[i]);
            write_block(&input, blocks.items[i]);
        }
    }
    if (!unnamed.count)
        return;
    AUTO_FREE char *options = disassembly_options(ARCH_NATIVE, "-disassemble");
    AUTO_OUTPUT struct tool_output output;
    struct error error;
    if (!llvm_run(llvm, LLVM_MC, options, input.data, &output, &error)) {
        blocks_fail(unnamed, &error);
        return;
    }
    char *rest = output.printed.data;
    AUTO_LLVM_INSTRUCTION struct llvm_instruction divider = {0};
    bool has_divider = disassembly_next(&rest, &divider);
    for (size_t i = 0; i < unnamed.count; i++)
        read_block(llvm, &rest, has_divider ? divider.text : "", unnamed.items[i]);
    register_names_apply(llvm, ARCH_NATIVE, unnamed);
}

char *disassembly_options(enum architecture architecture, const char *more)
{
    /* On Arm an extension is unknown unless it is asked for. */
    return xasprintf(
        "-show-inst -triple=%s%s %s", llvm_triple(architecture),
        architecture == ARCH_AARCH64 ? " -mattr=+all,+v8.5a,+sve2,+crypto,+fullfp16" : "", more);
}
