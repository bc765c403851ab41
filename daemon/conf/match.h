/* Which cores a mapping is for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "arch/identity.h"

enum match_field {
    MATCH_FAMILY,
    MATCH_MODEL,
    MATCH_STEPPING,
    MATCH_IMPLEMENTER,
    MATCH_PART,
    MATCH_FIELD_COUNT,
};

struct range {
    uint32_t first, last;
};

/* In rising order, and apart from each other. With none, any value matches. */
struct range_list {
    struct range *items;
    size_t count;
};

struct cpu_match {
    char vendor[16]; /* empty for any */
    struct range_list fields[MATCH_FIELD_COUNT];
    unsigned core_types; /* a bit for each enum core_type; 0 for any */
};

struct node;
struct reader;

/* Reads one table of a CPU's `match`. Clear the match whether or not the reader failed. */
void match_read(struct reader *reader, const struct node *node, struct cpu_match *match);
void match_clear(struct cpu_match *match);

bool match_accepts(const struct cpu_match *match, const struct cpu_identity *identity);
/* Whether any core of that architecture could be accepted. */
bool match_allows(const struct cpu_match *match, enum architecture architecture);
const char *match_field_name(enum match_field field);
