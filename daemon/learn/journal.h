/* The timings that learning has taken. It asks for the same experiments in the same order whenever
 * the answers are the same, so with these it soon gets back to where it was stopped. */
#pragma once

#include "learn/learn.h"

struct journal_entry {
    uint64_t key; /* never 0 */
    float cycles;
    uint32_t outcome;
};

/* Start with {0}. */
struct timing_journal {
    int fd;
    struct journal_entry *entries; /* a hash table */
    size_t count, capacity;
};

/* Reads what the file holds, unless `fd` is -1. The file stays the caller's. */
void timing_journal_open(struct timing_journal *journal, int fd);
void timing_journal_free(struct timing_journal *journal);

/* Each reading of one experiment has another key. */
uint64_t experiment_key(const struct experiment *experiment, unsigned reading);

/* NULL if it has none. */
const struct journal_entry *timing_journal_find(const struct timing_journal *journal, uint64_t key);
void timing_journal_add(struct timing_journal *journal, struct journal_entry entry);
