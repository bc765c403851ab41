/* The options that say where results go, and which part of a batch to run. */
#pragma once

#include "base/json.h"
#include "util/status.h"

struct output_options {
    const char *path, *format; /* as given, or NULL */
    bool json, full_listing;
};

struct batch_options {
    const char *shard;
    bool resume, mix_cpus;
};
