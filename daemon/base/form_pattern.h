/* The patterns that choose instruction forms, in the daemon's list and in a saved table. */
#pragma once

#include <stdbool.h>

enum {
    MAX_PATTERN_BYTES = 256
};

struct form_pattern {
    char glob[2 * MAX_PATTERN_BYTES + 1];
};

/* The text is a mnemonic, a form, an extension or a glob, in any letter case. Blank matches all. */
struct form_pattern form_pattern_read(const char *text);

bool form_pattern_matches(const struct form_pattern *pattern, const char *name,
                          const char *mnemonic, const char *extension);
