/* A table of basic blocks, as BHive publishes them: hex, then a cost. A header may name other
 * columns, or another order. */
#pragma once

#include "util/csv.h"

/* Start with {0}. Columns count from 1, and are 0 where there is none. */
struct bhive_layout {
    bool has_begun, has_header;
    size_t hex, published, label;
    size_t count, width; /* of the header, as in struct csv_line */
    char separator;      /* the header's; a space stands for any run of blanks */
};

/* Its strings lie in the line. */
struct block {
    const char *hex;   /* NULL for a row that holds no block, such as a blank one or a header */
    const char *label; /* the row's own, or else the published value; may be NULL */
    double published;  /* NAN where there is none */
};

/* Changes the line. */
bool bhive_read_line(struct bhive_layout *layout, char *line, struct block *block,
                     struct error *error);
