/* The few things that only an instruction or a kernel structure of this architecture can do.
 * Needs no C library, so the runner uses it too. */
#pragma once

#include <linux/audit.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

#define NATIVE_AUDIT_ARCH AUDIT_ARCH_AARCH64

/* An event's number has 16 bits. Those above it choose the exception levels that are counted. */
#define NATIVE_FORBIDDEN_EVENT_BITS (~0xffffUL)

/* perf's names for core PMUs start with this, as in armv8_pmuv3_0 and armv9_neoverse_n2. */
#define NATIVE_PMU_PREFIX "armv"

/* The raw code of cycles on every such PMU. */
#define NATIVE_CYCLES_CODE 0x11

static inline uint64_t native_timer(void)
{
    uint64_t ticks;
    __asm__ volatile("isb; mrs %0, cntvct_el0" : "=r"(ticks) : : "memory");
    return ticks;
}

static inline uint64_t native_stack_pointer(const ucontext_t *context)
{
    return context->uc_mcontext.sp;
}

static inline uint64_t native_link_register(const ucontext_t *context)
{
    return context->uc_mcontext.regs[30];
}

/* Later instructions wait for earlier ones. */
static inline void native_fence(void)
{
    __asm__ volatile("isb" ::: "memory");
}

/* Of a program's own thread-local data, from the thread pointer. Two words come first. */
static inline int64_t native_thread_offset(uint64_t size, uint64_t alignment)
{
    (void)size;
    return alignment > 16 ? (int64_t)alignment : 16;
}

static inline uint64_t native_program_counter(const ucontext_t *context)
{
    return context->uc_mcontext.pc;
}

static inline bool native_fault_was_fetch(const ucontext_t *context)
{
    return context->uc_mcontext.fault_address == context->uc_mcontext.pc;
}
