/* uopd.yaml. It is read once, at the start. */
#pragma once

#include <sched.h>
#include <time.h>

#include "conf/tree.h"
#include "http/transport.h"

/* A string is NULL where it is not set and has no default. */
struct settings {
    const char *socket_path, *socket_group, *state_folder;
    const char *listen, *tls_certificate, *tls_key;
    const char **conf_folders; /* none for the defaults */
    size_t conf_folder_count;
    bool has_cores;
    cpu_set_t cores;
    struct administrators administrators;
    struct quotas quotas;
    struct timeouts timeouts;

    const char *path;         /* of the file, which may be absent */
    struct timespec modified; /* zero if it is, or is no regular file */
    struct tree tree;         /* owns the file's strings */
};

/* Fills in what the flags left unset: from the file, and then from the defaults. With a NULL path
 * it is the default file, which may be absent. Free the settings either way. */
bool settings_complete(struct settings *settings, const char *path, struct fault_list *faults);
void settings_free(struct settings *settings);

bool settings_have_changed(const struct settings *settings);
