/* inotify watches on all that could change what the mapping folders hold: the folders, their
 * files, and each step of the paths and symbolic links that lead to them. */
#pragma once

#include "mapping/library.h"

/* Start with {.fd = -1}. */
struct folder_watches {
    int fd;      /* readable when something has happened */
    int failure; /* an errno where a watch is lacking, so that changes may go unseen */
    struct wire *wires;
    size_t count;
};

/* Replaces the watches with those that the folders need now. */
void folder_watches_set(struct folder_watches *watches, const struct mapping_folder *folders,
                        size_t count);
/* Takes waiting events, and tells whether any of them matters. */
bool folder_watches_read(struct folder_watches *watches);
void folder_watches_clear(struct folder_watches *watches);
