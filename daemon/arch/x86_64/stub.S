/* The runner's entry point, and its one system call instruction. See runner/system.h. */
#include <sys/syscall.h>

    .intel_syntax noprefix
    .text
    .globl resolve_tls_descriptor
    .hidden resolve_tls_descriptor
    .globl full_system_call, system_call_end, signal_return, set_up_thread
    .hidden full_system_call, system_call_end, signal_return, set_up_thread

#if !__STDC_HOSTED__
    .globl _start
_start:
    and rsp, -16
    call runner_main
#endif

resolve_tls_descriptor:
    mov rax, [rax + 8]
    ret

signal_return:
    mov eax, SYS_rt_sigreturn
    jmp 1f

set_up_thread:
    push rdi
    mov edi, 0x1023 /* ARCH_REQ_XCOMP_PERM, which fails where there is no AMX */
    mov esi, 18
    mov eax, SYS_arch_prctl
    call 1f
    pop rsi
    mov edi, 0x1002 /* ARCH_SET_FS */
    mov eax, SYS_arch_prctl
    jmp 1f

full_system_call:
    mov rax, rdi
    mov rdi, rsi
    mov rsi, rdx
    mov rdx, rcx
    mov r10, r8
    mov r8, r9
    mov r9, [rsp + 8]
1:  syscall
system_call_end:
    ret

    .section .note.GNU-stack, "", @progbits
