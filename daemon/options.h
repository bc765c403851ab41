/* The daemon's command line. */
#pragma once

#include "settings.h"

struct options {
    const char *settings_path; /* NULL for the default */
    struct settings settings;  /* only what the flags set; the caller frees it */
    bool check, recover;
    char **checked_files; /* NULL-ended */
};

/* Exits after --help and --version, and with status 2 on a mistake. */
void options_read(struct options *options, int argc, char **argv);
