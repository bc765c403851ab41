/* YAML text as a tree whose nodes know their file and line. Aliases and `<<` are resolved, no
 * table has a key twice, and the size is bounded. */
#pragma once

#include "conf/faults.h"

enum node_kind {
    NODE_NULL,
    NODE_TEXT,
    NODE_LIST,
    NODE_TABLE,
};

struct entry {
    const struct node *key; /* text; NULL in a list */
    const struct node *value;
};

struct node {
    enum node_kind kind;
    int line;
    const char *file;
    char *text;
    struct entry *entries;
    size_t count;
    size_t weight;        /* see bounds.h */
    bool merges;          /* an unquoted `<<` */
    struct node *earlier; /* the tree's chain of ownership; aliases share nodes */
};

/* Start with {0}, or with the larger limits of a model. */
struct tree {
    bool is_model;
    struct entry *documents;
    size_t document_count;
    struct node *latest;
};

/* Borrows `file`. Returns false where the text could not be read to its end; lesser faults, such
 * as a repeated key, leave a tree that can be checked further. Free the tree either way. */
bool tree_parse(struct tree *tree, const char *file, const char *text, size_t size,
                struct fault_list *faults);
void tree_free(struct tree *tree);

const struct entry *entries_find(const struct entry *entries, size_t count, const char *key);
/* A table's value, or NULL where it is absent or null, or `table` is NULL or no table. */
const struct node *node_get(const struct node *table, const char *key);
