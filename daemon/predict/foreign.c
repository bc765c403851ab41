#include "predict/foreign.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "predict/disassembly.h"
#include "predict/encoding.h"
#include "predict/foreign_regions.h"
#include "snippet/snippet.h"

static const char *options_to_assemble(const struct foreign_code *code)
{
    bool is_intel =
        code->syntax == SYNTAX_UNSTATED ? !strchr(code->assembly, '%') : code->syntax != SYNTAX_ATT;
    return code->architecture == ARCH_X86_64 && is_intel ? "-show-encoding -x86-asm-syntax=intel"
                                                         : "-show-encoding";
}

static bool refuse(const struct foreign_code *code, const struct tool_output *output, bool is_text,
                   struct error *error)
{
    int line = 0;
    const char *complaints = buffer_text(&output->complaints);
    const char *complaint = llvm_find_complaint(complaints, &line);
    complaint = complaint ? complaint : complaints;
    return error_set_at(error, is_text ? "assembly_error" : "invalid_code", is_text ? line : 0,
                        "%s runs %s code, and llvm-mc says: %.*s", code->cpu,
                        architecture_name(code->architecture), (int)strcspn(complaint, "\n"),
                        complaint);
}

static bool assemble(struct llvm *llvm, const struct foreign_code *code, const char **region,
                     struct buffer *bytes, struct error *error)
{
    AUTO_FREE char *text = xasprintf("%s\n", code->assembly);
    AUTO_FREE char *options = disassembly_options(code->architecture, options_to_assemble(code));
    AUTO_OUTPUT struct tool_output output = {0};
    if (!foreign_keep_lines(text, region, error) ||
        !llvm_run(llvm, LLVM_MC, options, text, &output, error))
        return false;
    if (output.wait_status)
        return refuse(code, &output, true, error);
    encoding_read(output.printed.data, bytes);
    if (bytes->size > MAX_CODE_BYTES)
        return error_set(error, "assembly_error",
                         "the snippet is too large: it has %zu bytes of code, and may have %d",
                         bytes->size, MAX_CODE_BYTES);
    return bytes->size || error_set(error, "assembly_error", "the snippet holds no instructions");
}

static bool disassemble(struct llvm *llvm, const struct foreign_code *code,
                        const struct buffer *bytes, struct block *block, struct error *error)
{
    AUTO_BUFFER struct buffer input = {0};
    for (size_t i = 0; i < bytes->size; i++)
        buffer_printf(&input, "0x%02x\n", (uint8_t)bytes->data[i]);
    AUTO_FREE char *options = disassembly_options(code->architecture, "-disassemble");
    AUTO_OUTPUT struct tool_output output;
    if (!llvm_run(llvm, LLVM_MC, options, buffer_text(&input), &output, error))
        return false;
    char *rest = output.printed.data;
    size_t count = 0;
    for (struct llvm_instruction next = {0}; disassembly_next(&rest, &next);
         next = (struct llvm_instruction){0}) {
        *APPEND(block->llvm, count) = next;
        listing_add(&block->listing, &(struct listed_instruction){.text = next.text});
    }
    int line;
    return (count && !output.wait_status &&
            !llvm_find_complaint(buffer_text(&output.complaints), &line)) ||
           refuse(code, &output, false, error);
}

/* Text goes by way of its bytes, since it can make llvm-mc print anything. Thus llvm-mca reads only
 * what the disassembler wrote. */
bool foreign_read(struct llvm *llvm, const struct foreign_code *code, struct block *block,
                  struct error *error)
{
    AUTO_BUFFER struct buffer bytes = {0};
    const char *region = code->region;
    if (!code->assembly)
        buffer_append(&bytes, code->machine_code->data, code->machine_code->size);
    else if (!assemble(llvm, code, &region, &bytes, error))
        return false;
    return foreign_keep_bytes(&bytes, code->architecture, region, error) &&
           disassemble(llvm, code, &bytes, block, error);
}
