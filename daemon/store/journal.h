/* A thread that flushes SQLite's write-ahead log soon after each commit, and copies it into the
 * database when it has grown. It sleeps while nothing is written. */
#pragma once

#include <pthread.h>

#include "store/database.h"

struct journal;

/* All of it is borrowed. */
struct journal_setup {
    int folder;
    const char *path;
    sqlite3 *writer;
    sqlite3 *copier, *guard; /* connections that nothing else uses */
    pthread_mutex_t *writer_lock, *reader_lock;
    int most_pages; /* at which it is copied */
};

/* Takes the writer's checkpoints over. */
struct journal *journal_start(const struct journal_setup *setup);
/* Accepts NULL. */
void journal_stop(struct journal *journal);

/* Flushes it now, from any thread. */
void journal_sync(const struct journal *journal);
