/* A folder, within the state folder, that holds the inputs of one compile or link. Only the server
 * writes there. */
#pragma once

#include <stddef.h>

#include "base/error.h"

#define AUTO_WORKSPACE __attribute__((cleanup(workspace_close)))

/* Start with {0}. */
struct workspace {
    int state_folder, folder;
    char *path; /* NULL until it is open */
};

/* Removes what an earlier server left when it died. */
void workspaces_sweep(int state_folder);

/* Both fail with "storage_failed", or the second with "invalid_field" for a path that clashes. */
bool workspace_open(struct workspace *workspace, int state_folder, struct error *error);
bool workspace_write(const struct workspace *workspace, const char *path, const void *bytes,
                     size_t size, struct error *error);
/* Removes it. */
void workspace_close(struct workspace *workspace);
