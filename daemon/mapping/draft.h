/* A counter set with `extends` applied: which value stands for each key. It borrows the nodes. */
#pragma once

#include "conf/reader.h"
#include "mapping/source.h"

struct draft {
    const struct node *pmu, *cycles, *instructions, *uops, *uops_domain; /* NULL where absent */
    struct definitions resources, groups, validation;
    struct definitions verify; /* keyed by each snippet's name */
    const struct node *own;    /* the set's own table */
    bool partial;              /* what it extends is missing, so references cannot be judged */
};

/* Lays a set's table over `parent`, which is NULL where there is none. */
void draft_build(struct draft *draft, struct reader *reader, const struct node *table,
                 const struct draft *parent, bool partial);
void draft_clear(struct draft *draft);
