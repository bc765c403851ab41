/* What happens when the snippet traps: a page is mapped for it, or the runner reports and ends. */
#pragma once

#include <signal.h>

/* Returns 0 or -errno. */
long signals_install(void);

/* Its return, unlike that of the C library's handlers, passes the filter. */
long signals_handle(int signal, void (*handler)(int, siginfo_t *, void *));
