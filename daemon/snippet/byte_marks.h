/* IACA's and OSACA's marks, which are machine code, and so survive in listings and hex. */
#pragma once

#include "arch/identity.h"
#include "snippet/module.h"

/* What lies between each pair of marks, in order. Start with {0}; the caller frees `items`. */
struct marked_spans {
    struct extent *items;
    size_t count;
};

/* Fails with "assembly_error" and a line, or for hex with "invalid_code", where a mark has no
 * partner or a pair holds nothing. Code of another architecture is not
 * decoded, so its marks may start at any byte where an instruction could. */
bool byte_marks_find(const struct module *module, enum architecture architecture,
                     struct marked_spans *spans, struct error *error);

/* Whether `outer` is the marked span, give or take its marks. */
bool byte_marks_surround(struct extent outer, struct extent marked);
