#include "util/interruption.h"

#include <signal.h>
#include <stdbool.h>
#include <unistd.h>

#include "base/memory.h"

enum {
    BRIEF_SECONDS = 5
};

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
static struct sigaction earlier[COUNT_OF(endings)];
static bool is_deferring;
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

/* SIGTERM often comes twice: once to the process, and once to its group. */
static void note_signal_and_set_alarm(int signal)
{
    if (!pending) {
        pending = signal;
        alarm(BRIEF_SECONDS);
    }
    if (signal == SIGINT)
        restore(signal);
}

static void on_alarm(int signal)
{
    (void)signal;
    interruption_deliver();
}

static void defer_with(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (!is_deferring)
            sigaction(endings[i], NULL, &earlier[i]);
        if (earlier[i].sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    }
    is_deferring = true;
}

void interruption_defer(void)
{
    defer_with(note_signal);
}

void interruption_defer_briefly(void)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    defer_with(note_signal_and_set_alarm);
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

void interruption_stop_deferring(void)
{
    for (size_t i = 0; is_deferring && i < COUNT_OF(endings); i++)
        restore(endings[i]);
    is_deferring = false;
    interruption_deliver();
}
