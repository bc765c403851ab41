/* Comments that mean something: llvm-exegesis's annotations and the region markers of llvm-mca
 * and OSACA. */
#pragma once

#include "snippet/requested_state.h"
#include "snippet/source.h"

/* The lines after `first_line`, up to and including `last_line`. */
struct marked_region {
    char *name; /* may be empty */
    int first_line, last_line;
    bool is_osaca;
};

struct markers {
    struct marked_region *items;
    size_t count;
};

/* Both fail with "assembly_error" and the line. Free what they fill either way. */
bool annotations_read(const struct source_text *source, struct requested_state *requested,
                      struct error *error);
bool markers_read(const struct source_text *source, struct markers *markers, struct error *error);

void markers_free(struct markers *markers);
