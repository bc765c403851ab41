/* Reaches a daemon's socket through ssh, which runs `uop relay` on the far side. The relay reads
 * one line, {"socket": PATH or null, "wait": SECONDS}, answers RELAY_GREETING once it has
 * connected, and then passes bytes both ways. So no path ever meets the far side's shell. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define RELAY_GREETING "uop relay 1\n"

/* Start with {0}. */
struct tunnel {
    char *text; /* holds the next three */
    const char *user, *host, *port;
    const char *socket;  /* NULL for the far side's default */
    const char *program; /* the far side's uop */
    int patience;
    bool has_worked;
    pid_t ssh;
    int fd; /* of a new connection, until it is handed over; else -1 */
};

/* Reads ssh://[USER@]HOST[:PORT][/SOCKET]. Returns false after saying what is wrong. */
bool tunnel_prepare(struct tunnel *tunnel, const char *address, const char *program, int patience);
/* Ends the last connection, and makes a new one. Where it cannot, the cause has been said. */
bool tunnel_dial(struct tunnel *tunnel);
/* Moves a new connection, if there is one, onto that descriptor, which will not block. */
bool tunnel_hand_over(struct tunnel *tunnel, int target);
void tunnel_close(struct tunnel *tunnel);
