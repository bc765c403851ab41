#include "runner/signals.h"

#include "measure/report.h"
#include "native.h"
#include "runner/environment.h"
#include "runner/memory.h"
#include "runner/system.h"

/* The kernel's layout, which is not the C library's. */
struct kernel_action {
    void (*handler)(int, siginfo_t *, void *);
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
};

enum {
    HAS_RESTORER = 0x04000000
};

static bool is_first_touch(const siginfo_t *info, const ucontext_t *context)
{
    return !the_plan()->call.mode && info->si_signo == SIGSEGV && info->si_code == SEGV_MAPERR &&
           (uint64_t)info->si_addr >= LOWEST_MAPPED_ADDRESS && !native_fault_was_fetch(context);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    enum touch touch =
        is_first_touch(info, context) ? memory_touch((uint64_t)info->si_addr) : TOUCH_IMPOSSIBLE;
    if (touch == TOUCH_MAPPED)
        return;
    static struct report report;
    report.kind = touch == TOUCH_OVER_LIMIT ? REPORT_MEMORY_LIMIT : REPORT_SIGNAL;
    report.signal = signal;
    report.signal_code = info->si_code;
    report.system_call = info->si_syscall;
    report.address = (uint64_t)info->si_addr;
    report.program_counter = native_program_counter(context);
    environment_describe_fault(&report, context);
    system_call(SYS_write, RUNNER_CHANNEL_FD, (long)&report, EMPTY_REPORT_SIZE);
    system_exit(0);
}

long signals_install(void)
{
    /* The snippet's stack pointer can be anything. Arm's widest SVE and SME registers make a
     * signal frame of 75 KiB. */
    static _Alignas(64) char stack[128 * 1024];
    /* Addresses are assigned: in an initialiser they could become data that needs relocating. */
    stack_t alternate = {.ss_size = sizeof stack};
    alternate.ss_sp = stack;
    long status = system_call(SYS_sigaltstack, (long)&alternate, 0);

    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS};
    for (unsigned i = 0; status == 0 && i < sizeof signals / sizeof *signals; i++)
        status = signals_handle(signals[i], on_signal);
    return status;
}

long signals_handle(int signal, void (*handler)(int, siginfo_t *, void *))
{
    struct kernel_action action = {.flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | HAS_RESTORER,
                                   .mask = UINT64_MAX};
    action.handler = handler;
    action.restorer = signal_return;
    return system_call(SYS_rt_sigaction, signal, (long)&action, 0, sizeof action.mask, 0);
}
