/* The runner's entry point, and its one system call instruction. See runner/system.h. */
#include <sys/syscall.h>

    .text
    .balign 4
    .globl resolve_tls_descriptor
    .hidden resolve_tls_descriptor
    .globl full_system_call, system_call_end, signal_return, set_up_thread
    .hidden full_system_call, system_call_end, signal_return, set_up_thread

#if !__STDC_HOSTED__
    .globl _start
_start:
    bl runner_main
#endif

resolve_tls_descriptor:
    ldr x0, [x0, 8]
    ret

/* The kernel's own trampoline is in the vDSO, from where the filter takes no calls. */
signal_return:
    mov x8, SYS_rt_sigreturn
    b 1f

set_up_thread:
    msr tpidr_el0, x0
    mov x0, 0
    ret

full_system_call:
    mov x8, x0
    mov x0, x1
    mov x1, x2
    mov x2, x3
    mov x3, x4
    mov x4, x5
    mov x5, x6
1:  svc 0
system_call_end:
    ret

    .section .note.GNU-stack, "", %progbits
