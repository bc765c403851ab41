/* A snippet's instructions, one by one. */
#pragma once

#include "snippet/snippet.h"

struct listed_instruction {
    int64_t offset;
    uint8_t bytes[MAX_INSTRUCTION_BYTES];
    size_t length; /* 0 for another architecture's code, which has only its text */
    char *text;
    int line;        /* or 0 */
    double executed; /* in a pass, on average; NAN where it is not known */
};

/* Start with {0}. */
struct listing {
    struct listed_instruction *items;
    size_t count;
};

#define AUTO_LISTING __attribute__((cleanup(listing_free)))

struct listing listing_of(const struct snippet *snippet);

/* Adds a copy. */
void listing_add(struct listing *listing, const struct listed_instruction *instruction);

/* Whether they have the same code on the same lines. */
bool listing_equals(const struct listing *a, const struct listing *b);

/* Leaves it empty. */
void listing_free(struct listing *listing);

struct hex {
    char text[2 * MAX_INSTRUCTION_BYTES + 1];
};

struct hex listed_hex(const struct listed_instruction *instruction);
