#include "worker/runner_supply.h"

#include <errno.h>
#include <signal.h>
#include <sys/param.h>

#include "base/thread.h"

bool pin_to_core(pid_t task, int core)
{
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    return sched_setaffinity(task, sizeof only, &only) == 0;
}

static bool has_thread(const struct runner_supply *supply)
{
    return CPU_COUNT(&supply->spawning) > 0;
}

/* With the lock held, which it lets go meanwhile. Only one thread ever calls it. */
static void add_runner(struct runner_supply *supply)
{
    struct runner runner;
    pthread_mutex_unlock(&supply->lock);
    /* A change of cpusets undoes pinning. */
    if (has_thread(supply))
        sched_setaffinity(0, sizeof supply->spawning, &supply->spawning);
    runner_start(&runner, supply->program, 0);
    pthread_mutex_lock(&supply->lock);
    supply->ready[supply->ready_count++] = runner;
    pthread_cond_broadcast(&supply->changed);
}

static void *keep_supplying(void *context)
{
    struct runner_supply *supply = context;
    sigset_t alarm; /* must interrupt the worker's wait for the core's lock */
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &alarm, NULL);
    HOLD(&supply->lock);
    while (!supply->is_closed) {
        if (supply->ready_count < supply->wanted_count)
            add_runner(supply);
        else
            pthread_cond_wait(&supply->changed, &supply->lock);
    }
    return NULL;
}

void runner_supply_prepare(struct runner_supply *supply)
{
    HOLD(&supply->lock);
    if (!has_thread(supply) && !supply->ready_count)
        add_runner(supply);
}

void runner_supply_open(struct runner_supply *supply, int program, int core,
                        const cpu_set_t *spawning)
{
    *supply = (struct runner_supply){program,
                                     core,
                                     *spawning,
                                     .lock = PTHREAD_MUTEX_INITIALIZER,
                                     .changed = PTHREAD_COND_INITIALIZER,
                                     .wanted_count = 1};
    if (has_thread(supply))
        thread_start(&supply->thread, keep_supplying, supply);
    runner_supply_prepare(supply);
    HOLD(&supply->lock);
    while (!supply->ready_count)
        pthread_cond_wait(&supply->changed, &supply->lock);
}

void runner_supply_close(struct runner_supply *supply)
{
    pthread_mutex_lock(&supply->lock);
    supply->is_closed = true;
    pthread_mutex_unlock(&supply->lock);
    pthread_cond_broadcast(&supply->changed);
    if (has_thread(supply))
        pthread_join(supply->thread, NULL);
    while (supply->ready_count)
        runner_end(&supply->ready[--supply->ready_count]);
}

static bool take_ready(struct runner_supply *supply, size_t demand, struct runner *runner)
{
    HOLD(&supply->lock);
    supply->wanted_count = MAX(supply->wanted_count, MIN(demand, MOST_READY_RUNNERS));
    pthread_cond_broadcast(&supply->changed);
    if (!supply->ready_count)
        return false;
    *runner = supply->ready[--supply->ready_count];
    return true;
}

struct runner runner_supply_take(struct runner_supply *supply, size_t demand)
{
    struct runner runner;
    bool is_ready = take_ready(supply, demand, &runner);
    /* It may have been killed since, or have met a shortage that has passed. */
    if (is_ready && !(is_ready = runner_is_waiting(&runner)))
        runner_end(&runner);
    /* The core would only idle until the thread had one. */
    if (!is_ready)
        runner_start(&runner, supply->program, 0);
    if (runner.id && !pin_to_core(runner.id, supply->core))
        runner.start_errno = errno;
    return runner;
}
