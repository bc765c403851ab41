/* What the dynamic relocations of this architecture mean. */
#pragma once

#include <elf.h>
#include <stdint.h>

enum relocation_kind {
    RELOCATION_UNSUPPORTED,
    RELOCATION_NONE,
    RELOCATION_RELATIVE,
    RELOCATION_ADDRESS, /* of a symbol, plus the addend */
    RELOCATION_COPY,
    RELOCATION_RESOLVED,
    RELOCATION_TLS_MODULE,
    RELOCATION_TLS_IN_MODULE,
    RELOCATION_THREAD_OFFSET,
    RELOCATION_TLS_DESCRIPTOR,
};

extern const unsigned arch_elf_machine;

enum relocation_kind arch_relocation_kind(uint32_t type);
