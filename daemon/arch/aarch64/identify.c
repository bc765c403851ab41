#include "arch/aarch64/identify.h"

#include <stdio.h>
#include <sys/prctl.h>

#include "arch/aarch64/a64.h"

/* A core has no name of its own. The numbers are those that a mapping matches, and names it by. */
void midr_identify(uint64_t midr, struct cpu_identity *identity)
{
    *identity = (struct cpu_identity){
        .architecture = ARCH_AARCH64, .implementer = midr >> 24 & 0xff, .part = midr >> 4 & 0xfff};
    unsigned variant = midr >> 20 & 0xf, revision = midr & 0xf;
    snprintf(identity->name, sizeof identity->name, "AArch64 implementer 0x%02x part 0x%03x r%up%u",
             identity->implementer, identity->part, variant, revision);
}

void arch_identify(int core, struct cpu_identity *identity)
{
    (void)core;
    uint64_t midr;
    /* Linux answers this privileged read with the value of the core that made it. */
    __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
    midr_identify(midr, identity);
}

unsigned scalable_vector_bytes(void)
{
    int answer = prctl(PR_SVE_GET_VL);
    return answer < 0 ? A64_NEON_BYTES : answer & PR_SVE_VL_LEN_MASK;
}
