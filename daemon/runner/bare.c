#include "runner/block_counts.h"
#include "runner/environment.h"
#include "runner/run_loop.h"
#include "runner/system.h"

long environment_set_up(void)
{
    return set_up_thread(scratch_pointer(SCRATCH_THREAD_AREA));
}

size_t environment_start_job(struct report *report)
{
    if (!the_plan()->counter_count)
        return 0;
    block_counts_take(the_plan(), report);
    return COUNTS_REPORT_SIZE;
}

uint64_t environment_run(struct timed_loop loop, uint64_t trips)
{
    memory_refill();
    return the_plan()->runs_trips_apart ? run_trips_apart(loop, trips) : run_in_a_row(loop, trips);
}

void environment_describe_fault(struct report *report, const ucontext_t *context)
{
    (void)report, (void)context;
}
