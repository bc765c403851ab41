/* Starting a child that has only what it is given, and that dies with the calling thread. */
#pragma once

#include <linux/filter.h>
#include <sys/resource.h>
#include <sys/types.h>

enum {
    SPAWN_MAX_FDS = 4
};

struct spawn {
    int program_fd;
    char *const *arguments;
    char *const *environment;
    int fds[SPAWN_MAX_FDS]; /* become 0, 1, ... in the child */
    int fd_count;
    rlim_t memory_bytes, cpu_seconds, file_bytes; /* 0 leaves a limit as it is */
    const int *folder;                            /* to work in; these three may be NULL */
    const int *landlock_ruleset;
    const struct sock_fprog *filter;
};

/* Returns the child's id once it has been executed, or -errno. */
pid_t spawn_child(const struct spawn *spawn);

/* Kills the child if it still runs, and returns its wait status. */
int spawn_end(pid_t child);
