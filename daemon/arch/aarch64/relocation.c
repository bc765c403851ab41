#include "arch/relocation.h"

const unsigned arch_elf_machine = EM_AARCH64;

enum relocation_kind arch_relocation_kind(uint32_t type)
{
    switch (type) {
    case R_AARCH64_NONE:
        return RELOCATION_NONE;
    case R_AARCH64_RELATIVE:
        return RELOCATION_RELATIVE;
    case R_AARCH64_ABS64:
    case R_AARCH64_GLOB_DAT:
    case R_AARCH64_JUMP_SLOT:
        return RELOCATION_ADDRESS;
    case R_AARCH64_COPY:
        return RELOCATION_COPY;
    case R_AARCH64_IRELATIVE:
        return RELOCATION_RESOLVED;
    case R_AARCH64_TLS_DTPMOD:
        return RELOCATION_TLS_MODULE;
    case R_AARCH64_TLS_DTPREL:
        return RELOCATION_TLS_IN_MODULE;
    case R_AARCH64_TLS_TPREL:
        return RELOCATION_THREAD_OFFSET;
    case R_AARCH64_TLSDESC:
        return RELOCATION_TLS_DESCRIPTOR;
    default:
        return RELOCATION_UNSUPPORTED;
    }
}
