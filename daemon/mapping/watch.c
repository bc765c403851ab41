#include "mapping/watch.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "mapping/folder_watches.h"

enum {
    QUIET_MS = 100,         /* without a change, so that files saved together load together */
    LONGEST_DELAY_MS = 900, /* of a reload, while changes keep coming */
    POLL_MS = 1000,         /* between reloads, where inotify has run out */
    NEVER = -1,
};

enum wakeup {
    WAKE_CHANGED,
    WAKE_TIMEOUT,
    WAKE_STOP,
};

struct watch {
    struct library *library;
    pthread_t thread;
    int stop;
    struct folder_watches watches;
};

static int64_t now_ms(void)
{
    return clock_now_ns() / NS_PER_MS;
}

static enum wakeup wait_for_change(struct watch *watch, int timeout_ms)
{
    int64_t deadline = now_ms() + timeout_ms;
    for (;;) {
        int64_t left = timeout_ms == NEVER ? NEVER : deadline - now_ms();
        if (timeout_ms != NEVER && left <= 0)
            return WAKE_TIMEOUT;
        struct pollfd fds[] = {{.fd = watch->stop, .events = POLLIN},
                               {.fd = watch->watches.fd, .events = POLLIN}};
        if (poll(fds, COUNT_OF(fds), (int)left) <= 0)
            continue;
        if (fds[0].revents)
            return WAKE_STOP;
        if (folder_watches_read(&watch->watches))
            return WAKE_CHANGED;
    }
}

/* Returns when a reload is due, or false to stop. */
static bool wait_until_due(struct watch *watch)
{
    enum wakeup wakeup = wait_for_change(watch, watch->watches.failure ? POLL_MS : NEVER);
    int64_t latest = now_ms() + LONGEST_DELAY_MS;
    while (wakeup == WAKE_CHANGED && now_ms() < latest)
        wakeup = wait_for_change(watch, QUIET_MS);
    return wakeup != WAKE_STOP;
}

static void *run(void *argument)
{
    struct watch *watch = argument;
    size_t count;
    const struct mapping_folder *folders = library_folders(watch->library, &count);
    do {
        /* Before the reload, so that no change falls between the two. */
        bool failed_before = watch->watches.failure;
        folder_watches_set(&watch->watches, folders, count);
        if (watch->watches.failure && !failed_before)
            log_warning("cannot watch the mapping folders (inotify: %s), so they are read every "
                        "second",
                        strerror(watch->watches.failure));
        library_reload(watch->library);
    } while (wait_until_due(watch));
    return NULL;
}

/* Returns 0 or an errno. */
static int start_thread(struct watch *watch)
{
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    int failure = pthread_create(&watch->thread, NULL, run, watch);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return failure;
}

struct watch *watch_start(struct library *library)
{
    struct watch *watch = xcalloc(1, sizeof *watch);
    *watch = (struct watch){.library = library, .watches.fd = -1, .stop = eventfd(0, EFD_CLOEXEC)};
    int failure = watch->stop < 0 ? errno : start_thread(watch);
    if (!failure)
        return watch;
    log_warning("cannot watch the mapping folders: %s", strerror(failure));
    fd_close(&watch->stop);
    free(watch);
    return NULL;
}

void watch_stop(struct watch *watch)
{
    if (!watch)
        return;
    eventfd_write(watch->stop, 1);
    pthread_join(watch->thread, NULL);
    folder_watches_clear(&watch->watches);
    fd_close(&watch->stop);
    free(watch);
}
