#include "worker/runner_supply.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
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

/* With the lock held, which it lets go meanwhile. Returns false if nothing was left to do. */
static bool do_one_step(struct runner_supply *supply)
{
    struct runner runner;
    bool starts = !supply->is_closed && supply->ready.count < supply->wanted &&
                  !(supply->ready.count && supply->killed.count) &&
                  supply->killed.count < MAX_LINKS;
    if (!starts && !supply->killed.count)
        return false;
    if (!starts)
        runner = supply->killed.items[--supply->killed.count];
    pthread_mutex_unlock(&supply->lock);
    if (starts)
        runner_start(&runner, supply->program);
    else
        runner_end(&runner);
    pthread_mutex_lock(&supply->lock);
    if (starts) {
        *APPEND(supply->ready.items, supply->ready.count) = runner;
        pthread_cond_broadcast(&supply->changed);
    }
    return true;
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
        /* A change of cpusets undoes pinning. */
        sched_setaffinity(0, sizeof supply->spawning, &supply->spawning);
        if (!do_one_step(supply))
            pthread_cond_wait(&supply->changed, &supply->lock);
    }
    return NULL;
}

static void await_ready(struct runner_supply *supply)
{
    while (!supply->ready.count) {
        if (has_thread(supply))
            pthread_cond_wait(&supply->changed, &supply->lock);
        else
            do_one_step(supply);
    }
}

void runner_supply_open(struct runner_supply *supply, int program, int core,
                        const cpu_set_t *spawning)
{
    *supply = (struct runner_supply){program,
                                     core,
                                     *spawning,
                                     .lock = PTHREAD_MUTEX_INITIALIZER,
                                     .changed = PTHREAD_COND_INITIALIZER,
                                     .wanted = 1};
    if (has_thread(supply))
        thread_start(&supply->thread, keep_supplying, supply);
    HOLD(&supply->lock);
    await_ready(supply);
}

static void end_all(struct runner_list *list)
{
    while (list->count)
        runner_end(&list->items[--list->count]);
    free(list->items);
}

void runner_supply_close(struct runner_supply *supply)
{
    pthread_mutex_lock(&supply->lock);
    supply->is_closed = true;
    pthread_mutex_unlock(&supply->lock);
    pthread_cond_broadcast(&supply->changed);
    if (has_thread(supply))
        pthread_join(supply->thread, NULL);
    end_all(&supply->ready);
    end_all(&supply->killed);
}

static struct runner take_ready(struct runner_supply *supply, size_t demand)
{
    HOLD(&supply->lock);
    await_ready(supply);
    supply->wanted = MAX(supply->wanted, MIN(demand, MOST_READY_RUNNERS));
    pthread_cond_broadcast(&supply->changed);
    return supply->ready.items[--supply->ready.count];
}

struct runner runner_supply_take(struct runner_supply *supply, size_t demand)
{
    struct runner runner = take_ready(supply, demand);
    /* Any of those that were ready may have been killed, or have met a shortage that has passed. */
    for (int stale = 0; stale <= MOST_READY_RUNNERS && !runner_is_waiting(&runner); stale++) {
        runner_end(&runner);
        runner = take_ready(supply, demand);
    }
    if (runner.id && !pin_to_core(runner.id, supply->core))
        runner.start_errno = errno;
    return runner;
}

void runner_supply_discard(struct runner_supply *supply, struct runner *runner)
{
    if (!has_thread(supply)) {
        runner_end(runner);
        HOLD(&supply->lock);
        await_ready(supply);
        return;
    }
    if (runner->id) {
        sched_setaffinity(runner->id, sizeof supply->spawning, &supply->spawning);
        kill(runner->id, SIGKILL);
    }
    HOLD(&supply->lock);
    *APPEND(supply->killed.items, supply->killed.count) = *runner;
    pthread_cond_broadcast(&supply->changed);
}
