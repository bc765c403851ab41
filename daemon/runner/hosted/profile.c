#include "runner/hosted/profile.h"

#include <errno.h>
#include <string.h>
#include <sys/time.h>

#include "runner/hosted/calls.h"
#include "runner/hosted/linking.h"
#include "runner/run_loop.h"
#include "runner/signals.h"

enum {
    INTERVAL_US = 100,
    ENOUGH_SAMPLES = 32,
    NEARBY_BYTES = 256,
};

static const double LONGEST_SECONDS = 0.01, BURST_SECONDS = 20e-6;

static struct call_inspection *volatile sampled; /* while the function runs */
static volatile enum {
    TICKING,
    STOPPING,
    STOPPED
} timer_state;

/* A confined runner cannot stop the timer, but a handler can leave its signal blocked. */
static void on_tick(int signal, siginfo_t *info, void *context)
{
    (void)info;
    struct call_inspection *inspection = sampled;
    if (inspection && inspection->sample_count < MAX_PROFILE_SAMPLES)
        inspection->samples[inspection->sample_count++] = native_program_counter(context);
    if (timer_state == STOPPING) {
        sigaddset(&((ucontext_t *)context)->uc_sigmask, signal);
        timer_state = STOPPED;
    }
}

long profile_start_timer(void)
{
    long status = signals_handle(SIGALRM, on_tick);
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &alarm, NULL);
    struct itimerval timer = {{0, INTERVAL_US}, {0, INTERVAL_US}};
    return status == 0 && setitimer(ITIMER_REAL, &timer, NULL) < 0 ? -errno : status;
}

static uint64_t find_densest(const struct call_inspection *inspection)
{
    uint64_t best = inspection->function;
    unsigned most = 0;
    for (uint32_t i = 0; i < inspection->sample_count; i++) {
        unsigned near = 0;
        for (uint32_t j = 0; j < inspection->sample_count; j++)
            near +=
                inspection->samples[j] - inspection->samples[i] + NEARBY_BYTES < 2 * NEARBY_BYTES;
        if (near > most) {
            most = near;
            best = inspection->samples[i];
        }
    }
    return best;
}

static void copy_window(struct call_inspection *inspection)
{
    uint64_t centre = find_densest(inspection);
    uint64_t start = centre - CODE_WINDOW_BYTES / 2, end = start + CODE_WINDOW_BYTES;
    if (!linking_clip(centre, &start, &end))
        return;
    inspection->window_address = start;
    inspection->window_size = end - start;
    memcpy(inspection->window, (void *)start, end - start);
    linking_name(centre, inspection->window_symbol);
}

void profile_take(struct call_inspection *inspection, uint32_t renewed)
{
    double second = the_plan()->instrument.ticks_per_second;
    uint64_t start = running_ticks(), calling = 0, count = 1;
    do {
        bool renews = renewed && 2 * calling >= running_ticks() - start;
        if (renews || !calling)
            calls_renew(renewed, true);
        sampled = inspection;
        uint64_t ticks = calls_time(renews ? 1 : count);
        sampled = NULL;
        double seconds = (double)ticks / second / (double)(renews ? 1 : count);
        if (!calling || seconds < inspection->least_seconds)
            inspection->least_seconds = seconds;
        calling += ticks;
        count *= !renews && ticks < BURST_SECONDS * second ? 2 : 1;
    } while (*(volatile uint32_t *)&inspection->sample_count < ENOUGH_SAMPLES &&
             running_ticks() - start < LONGEST_SECONDS * second);
    for (timer_state = STOPPING; timer_state != STOPPED;) {
    }
    copy_window(inspection);
}
