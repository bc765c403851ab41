/* One version of one file: the counter sets and CPUs that it defines, not yet interpreted. */
#pragma once

#include "conf/tree.h"

struct definitions {
    struct entry *items;
    size_t count;
};

struct source {
    char *file;
    struct tree tree;
    struct definitions sets, cpus;
    struct fault_list faults; /* those that need no other file to be seen */
};

struct source *source_parse(const char *file, const char *text, size_t size);
/* A file that could not be read. */
struct source *source_unreadable(const char *file, const char *cause);
/* Accepts NULL. */
void source_free(struct source *source);

/* Accepts a NULL source. */
const struct entry *source_find_set(const struct source *source, const char *name);
