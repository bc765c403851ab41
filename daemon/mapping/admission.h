/* Decides which changed files come into force, so that a broken one takes no other with it.
 *
 * The versions in force always link together. All changes are tried at once, since they may need
 * each other. While that fails, the change most to blame is held back. Each held-back change is
 * then tried alone against the outcome: it is either admitted after all, or the faults found
 * are the ones reported. */
#pragma once

#include "mapping/catalog.h"
#include "mapping/source.h"

struct candidate {
    const struct source *current; /* the version in force, or NULL */
    const struct source *offered; /* NULL for a removed file; `current` for an unchanged one */
    bool admitted;                /* the outcome: whether `offered` is now in force */
};

/* `candidates` is in the order of reading. The catalog holds the faults of what was not admitted.
 */
struct catalog *admit_changes(struct candidate *candidates, size_t count);
