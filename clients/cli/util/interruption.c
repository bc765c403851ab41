#include "util/interruption.h"

#include <signal.h>

#include "base/memory.h"

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
static struct sigaction earlier[COUNT_OF(endings)];
static volatile sig_atomic_t pending;

static void restore(int signal)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (endings[i] == signal)
            sigaction(signal, &earlier[i], NULL);
}

static void note_signal(int signal)
{
    if (!pending)
        pending = signal;
    if (signal != SIGPIPE) /* each further write raises it again */
        restore(signal);
}

void interruption_defer(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (sigaction(endings[i], NULL, &earlier[i]) == 0 && earlier[i].sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
}

int interruption_signal(void)
{
    return pending;
}

void interruption_deliver(void)
{
    if (pending) {
        restore(pending);
        raise(pending);
    }
}
