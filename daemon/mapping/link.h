/* Joins files into a catalog: resolves the names that they refer to each other by. */
#pragma once

#include "conf/bounds.h"
#include "mapping/catalog.h"
#include "mapping/source.h"

/* A file's place in the order of reading. */
struct link_input {
    const struct source *used;    /* NULL where no version of it takes part */
    const struct source *refused; /* a version that was left out, to explain a missing set */
};

/* The first set or CPU that failed, and what it depends on. It borrows from the sources. */
struct link_failure {
    size_t input;
    const struct node *inherited;               /* a faulty value from another file, or NULL */
    const char *ancestors[LIMIT_ANCESTORS + 1]; /* names of sets, nearest first */
    size_t ancestor_count;
};

/* Gives a catalog without faults, or else NULL after filling `faults` and `failure`.
 * With NULL for `faults`, it stops at the first failure. */
struct catalog *link_sources(const struct link_input *inputs, size_t count,
                             struct fault_list *faults, struct link_failure *failure);
