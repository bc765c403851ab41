#include "arch/relocation.h"

const unsigned arch_elf_machine = EM_X86_64;

enum relocation_kind arch_relocation_kind(uint32_t type)
{
    switch (type) {
    case R_X86_64_NONE:
        return RELOCATION_NONE;
    case R_X86_64_RELATIVE:
        return RELOCATION_RELATIVE;
    case R_X86_64_64:
    case R_X86_64_GLOB_DAT:
    case R_X86_64_JUMP_SLOT:
        return RELOCATION_ADDRESS;
    case R_X86_64_COPY:
        return RELOCATION_COPY;
    case R_X86_64_IRELATIVE:
        return RELOCATION_RESOLVED;
    case R_X86_64_DTPMOD64:
        return RELOCATION_TLS_MODULE;
    case R_X86_64_DTPOFF64:
        return RELOCATION_TLS_IN_MODULE;
    case R_X86_64_TPOFF64:
        return RELOCATION_THREAD_OFFSET;
    case R_X86_64_TLSDESC:
        return RELOCATION_TLS_DESCRIPTOR;
    default:
        return RELOCATION_UNSUPPORTED;
    }
}
