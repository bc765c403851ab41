/* The few things that only an instruction or a kernel structure of this architecture can do.
 * Needs no C library, so the runner uses it too. */
#pragma once

#include <linux/audit.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

#define NATIVE_AUDIT_ARCH AUDIT_ARCH_X86_64

/* Bits of a raw event that reach beyond the runner's own user-mode work: the privilege levels,
 * pin control, interrupts, AnyThread and enabling. */
#define NATIVE_FORBIDDEN_EVENT_BITS 0x7b0000UL

/* perf's names for core PMUs start with this, where there are several. */
#define NATIVE_PMU_PREFIX "cpu_"

/* The raw code of cycles on every such PMU. */
#define NATIVE_CYCLES_CODE 0x3c

static inline uint64_t native_timer(void)
{
    __builtin_ia32_lfence();
    return __builtin_ia32_rdtsc();
}

static inline uint64_t native_program_counter(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RIP];
}

static inline uint64_t native_stack_pointer(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RSP];
}

/* 0 where return addresses are only on the stack. */
static inline uint64_t native_link_register(const ucontext_t *context)
{
    (void)context;
    return 0;
}

/* Later instructions wait for earlier ones. */
static inline void native_fence(void)
{
    __builtin_ia32_lfence();
}

/* Of a program's own thread-local data, from the thread pointer. */
static inline int64_t native_thread_offset(uint64_t size, uint64_t alignment)
{
    return -(int64_t)((size + alignment - 1) / alignment * alignment);
}

static inline bool native_fault_was_fetch(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_ERR] & 0x10;
}
