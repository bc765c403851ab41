#include "call/convention_check.h"

#include <string.h>

#include "arch/usage.h"

enum {
    XMM_BYTES = 16,
    YMM_BYTES = 32,
    FRAME_POINTER = 5,
    CALLEE_SAVED = 0xf028, /* rbx, rbp and r12 to r15 */
};

bool convention_refuse_vectors(const char *name, unsigned bytes, struct error *error)
{
    return error_set(error, "invalid_call",
                     "%.100s passes a vector of %u bytes, but was compiled without registers that "
                     "wide; add -march=native or %s",
                     name, bytes, bytes > YMM_BYTES ? "-mavx512f" : "-mavx");
}

static bool loads_from_stack(const struct instruction_usage *usage)
{
    for (unsigned i = 0; usage->loads && i < usage->use_count; i++)
        if (usage->uses[i].is_address && usage->uses[i].number == FRAME_POINTER)
            return true;
    return usage->loads && usage->is_on_stack && usage->is_vector;
}

bool convention_check_vectors(struct code code, const struct call_frame *frame, const char *name,
                              struct error *error)
{
    unsigned bytes = call_frame_widest_vector(frame);
    bool is_suspect = false;
    struct instruction_usage usage;
    for (size_t offset = 0;
         bytes > XMM_BYTES && offset < code.size && arch_usage(code, offset, &usage);
         offset += usage.length) {
        if (strstr(usage.form, "zmm") || (bytes == YMM_BYTES && strstr(usage.form, "ymm")))
            return true;
        is_suspect |= loads_from_stack(&usage) || (usage.is_vector && *usage.form != 'v');
    }
    return !is_suspect || convention_refuse_vectors(name, bytes, error);
}

/* A register that it reads first may have been saved. */
bool convention_check_saved_registers(struct code code, const char *name, struct error *error)
{
    uint32_t unsaved = CALLEE_SAVED;
    struct instruction_usage usage;
    for (size_t offset = 0;
         offset < code.size && arch_usage(code, offset, &usage) && usage.flow < FLOW_JUMP;
         offset += usage.length) {
        uint32_t read = 0;
        for (const struct operand_use *use = usage.uses; use < usage.uses + usage.use_count;
             use++) {
            if (use->number >= TRACKED_VECTORS || !(unsaved >> use->number & 1))
                continue;
            if (use->is_written && !strstr(usage.form, "xchg"))
                return error_set(
                    error, "invalid_call",
                    "%.100s changes %s without saving it, which the calling convention forbids",
                    name, arch_tracked_register_name(use->number));
            read |= 1U << use->number;
        }
        unsaved &= ~read;
    }
    return true;
}
