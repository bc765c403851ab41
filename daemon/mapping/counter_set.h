/* A counter set, checked and encoded. Mappings borrow its parts. */
#pragma once

#include "mapping/draft.h"
#include "mapping/mapping.h"

struct counter_set {
    char *pmu;
    struct counter cycles, instructions, uops;
    enum uops_domain uops_domain;
    struct counter_list resources, validation;
    struct name_group *groups;
    size_t group_count;
    struct verification *verifications;
    size_t verification_count;
};

/* Without a `pmu`, names that need a table are looked up in the `host`'s, or where that is NULL are
 * left for a set that extends this one. The result is sound unless the reader failed. */
struct counter_set *counter_set_read(struct reader *reader, const struct draft *draft,
                                     const struct core_tables *host);
void counter_set_free(struct counter_set *set);

/* NULL, or a node with a fault, gives UOPS_UNSTATED. */
enum uops_domain uops_domain_read(struct reader *reader, const struct node *node, const char *key);

/* The first event that is not encoded, or NULL. */
const struct event *counter_set_unencoded(const struct counter_set *set);
