/* The runner makes its system calls without a C library. The bare one has none at all: it starts
 * faster, and a snippet has less state to damage. */
#pragma once

#include <stdint.h>
#include <sys/syscall.h>

#pragma GCC visibility push(hidden)

/* From the architecture's stub.S. All go through one instruction, which ends at system_call_end:
 * the only place from which the kernel takes calls. Failure is a negative errno. */
long full_system_call(long number, long a, long b, long c, long d, long e, long f);
long set_up_thread(uint64_t thread_pointer);
void signal_return(void);
extern const char system_call_end[];
/* Gives the offset that a TLS descriptor holds. It has a calling convention of its own. */
void resolve_tls_descriptor(void);

_Noreturn void runner_main(void);

#pragma GCC visibility pop

/* Takes a number and up to six arguments. */
#define system_call(...) PAD_SYSTEM_CALL(__VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define PAD_SYSTEM_CALL(number, a, b, c, d, e, f, ...) full_system_call(number, a, b, c, d, e, f)

static inline _Noreturn void system_exit(int status)
{
    for (;;)
        system_call(SYS_exit_group, status);
}
