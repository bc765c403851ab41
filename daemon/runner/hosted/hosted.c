/* The runner for calls. The system's loader has set up the C library before `main`, and nothing of
 * the user's is even in memory until the runner is confined. The library's own system calls then
 * fail as any others do. */
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#include "native.h"
#include "runner/environment.h"
#include "runner/hosted/calls.h"
#include "runner/hosted/inspection.h"
#include "runner/hosted/linking.h"
#include "runner/hosted/profile.h"
#include "runner/memory.h"
#include "runner/system.h"

static unsigned long needs;
static const uint64_t *stack_top;

int main(int count, char **arguments)
{
    needs = count > 1 ? strtoul(arguments[1], NULL, 10) : 0;
    stack_top = (const uint64_t *)arguments;
    runner_main();
}

/* Takes the whole heap now, and keeps malloc from ever asking the kernel for more or less. */
static long reserve_heap(void)
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    void *volatile all = malloc(CALL_HEAP_BYTES);
    long status = all ? 0 : -ENOMEM;
    free(all);
    return status;
}

long environment_set_up(void)
{
    /* If one is absent, its symbols are reported where they are reached. */
    dlopen("libgcc_s.so.1", RTLD_LAZY | RTLD_GLOBAL);
    if (needs & NEEDS_CXX_LIBRARY)
        dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_GLOBAL);
    long status = set_up_thread((uint64_t)__builtin_thread_pointer());
    if (status == 0)
        status = reserve_heap();
    return status == 0 && needs & NEEDS_PROFILING ? profile_start_timer() : status;
}

size_t environment_start_job(struct report *report)
{
    if ((report->address = linking_map())) {
        report->kind = REPORT_UNMAPPED;
        return EMPTY_REPORT_SIZE;
    }
    if (!calls_prepare()) {
        report->kind = REPORT_UNDEFINED;
        return EMPTY_REPORT_SIZE;
    }
    if (the_plan()->call.mode != CALL_INSPECT)
        return 0;
    inspection_make(&report->inspection);
    report->kind = REPORT_INSPECTION;
    return INSPECTION_REPORT_SIZE;
}

uint64_t environment_run(struct timed_loop loop, uint64_t trips)
{
    const struct call_plan *call = &the_plan()->call;
    if (call->mode == CALL_STEADY)
        return calls_time(loop.copies * trips);
    /* One call is compared with none. */
    uint64_t ticks = 0;
    for (uint64_t trip = 0; trip < trips; trip++) {
        if (loop.copies > 1)
            calls_renew(call->renewed_regions, call->mode == CALL_FRESH);
        ticks += calls_time(loop.copies - 1);
    }
    return ticks;
}

/* Without unwinding, which could itself fault: the first word that points into the file's code. */
static uint64_t find_caller(const ucontext_t *context)
{
    enum {
        MOST_STACK_WORDS = 1 << 16
    };
    if (linking_holds_code(native_link_register(context)))
        return native_link_register(context);
    const uint64_t *word = (const uint64_t *)(native_stack_pointer(context) & -sizeof *word);
    for (; word < stack_top && stack_top - word < MOST_STACK_WORDS; word++)
        if (linking_holds_code(*word))
            return *word;
    return 0;
}

void environment_describe_fault(struct report *report, const ucontext_t *context)
{
    report->call_fault.stage = calls_stage;
    report->call_fault.caller = find_caller(context);
    linking_name(report->program_counter, report->call_fault.symbol);
}
