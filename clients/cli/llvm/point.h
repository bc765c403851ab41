/* What llvm-exegesis calls a point: some instructions, and their figures in one mode. */
#pragma once

#include "results/row.h"

struct point {
    json_t *listing; /* each entry with `opcode`, `operands` and `hex`; empty if LLVM has no name */
    const char *config, *triple, *info;
    json_t *figures;   /* numbers for the whole listing, by llvm-exegesis's keys */
    const char *error; /* why the figures are not to be used, or NULL */
};

/* A point borrows from what it was made of. `opcodes` are those of opcodes_fetch. */
struct point point_of_form(const struct row *row, enum mode mode, const json_t *mapping,
                           const json_t *opcodes);
struct point point_of_snippet(const struct row *job, const json_t *prediction, enum mode mode,
                              const json_t *mapping);
void point_free(struct point *point);
