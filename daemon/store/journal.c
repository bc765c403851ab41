#include "store/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/thread.h"

enum {
    /* The flush itself takes the rest of the second that a power cut may lose. */
    SYNC_DELAY_MS = 500,
    /* Each pass copies what was written during the one before. */
    MOST_OPEN_PASSES = 4,
    FEW_PAGES = 64,
};

struct journal {
    struct journal_setup setup;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t bell;
    int64_t due_ns; /* of the next flush; 0 while there is nothing to flush */
    int pages;
    int urgent_pages; /* at which the thread is woken early */
    bool stopping;
};

/* Through a descriptor of our own, so that nothing else waits for the disk. SQLite keeps no lock on
 * this file, which closing it would drop. */
void journal_sync(const struct journal *journal)
{
    AUTO_CLOSE int fd = openat(journal->setup.folder, JOURNAL, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || fdatasync(fd) < 0)
        log_warning("cannot flush %s/" JOURNAL ": %s", journal->setup.path, strerror(errno));
}

/* A checkpoint that a commit overtook does not do this, and would leave it all to the last pass. */
static void sync_database(sqlite3 *copier)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(copier, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file && file->pMethods)
        file->pMethods->xSync(file, SQLITE_SYNC_NORMAL | SQLITE_SYNC_DATAONLY);
}

/* Returns how many pages of the journal are now in the database, or -1. Writers meet and report
 * whatever makes this fail. */
static int copy_pages(sqlite3 *copier)
{
    int copied = -1;
    sqlite3_wal_checkpoint_v2(copier, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, &copied);
    return copied;
}

/* Before SQLite 3.51.3, a checkpoint that begins just as a writer starts the journal afresh can
 * lose commits (the "WAL-reset bug"). An open read holds back one or the other. */
static int copy_beside_writers(const struct journal_setup *setup)
{
    bool is_guarded =
        sqlite3_exec(setup->guard, "BEGIN; PRAGMA user_version", NULL, NULL, NULL) == SQLITE_OK;
    int copied = is_guarded ? copy_pages(setup->copier) : -1;
    sqlite3_exec(setup->guard, "ROLLBACK", NULL, NULL, NULL);
    return copied;
}

static int count_pages(struct journal *journal)
{
    HOLD(&journal->lock);
    return journal->pages;
}

/* SQLite starts the journal afresh only if a write finds all of it copied, which never happens amid
 * steady work. So the last few pages are copied while the store waits. */
static void checkpoint(struct journal *journal)
{
    const struct journal_setup *setup = &journal->setup;
    int copied = 0, left = INT_MAX;
    for (int pass = 0; pass < MOST_OPEN_PASSES && left > FEW_PAGES; pass++) {
        int before = copied;
        copied = copy_beside_writers(setup);
        /* A backup that is reading holds the rest back. */
        if (copied <= before)
            return;
        sync_database(setup->copier);
        int left_before = left;
        left = count_pages(journal) - copied;
        /* Writers that outrun the disk have to wait for it. */
        if (left > left_before / 2)
            break;
    }
    if (left <= 0)
        return;
    pthread_mutex_lock(setup->reader_lock);
    pthread_mutex_lock(setup->writer_lock);
    copy_pages(setup->copier);
    pthread_mutex_unlock(setup->writer_lock);
    pthread_mutex_unlock(setup->reader_lock);
}

/* Returns false at the stop. */
static bool wait_until_due(struct journal *journal)
{
    HOLD(&journal->lock);
    while (!journal->stopping && (!journal->due_ns || clock_now_ns() < journal->due_ns))
        if (journal->due_ns)
            thread_wait_until(&journal->bell, &journal->lock, journal->due_ns);
        else
            pthread_cond_wait(&journal->bell, &journal->lock);
    if (journal->stopping)
        return false;
    journal->due_ns = 0;
    return true;
}

static void *work(void *context)
{
    struct journal *journal = context;
    while (wait_until_due(journal)) {
        journal_sync(journal);
        if (count_pages(journal) >= journal->setup.most_pages)
            checkpoint(journal);
    }
    return NULL;
}

static int on_commit(void *context, sqlite3 *writer, const char *name, int pages)
{
    (void)writer, (void)name;
    struct journal *journal = context;
    HOLD(&journal->lock);
    if (pages < journal->pages)
        journal->urgent_pages = journal->setup.most_pages;
    journal->pages = pages;
    bool is_urgent = pages >= journal->urgent_pages;
    if (is_urgent)
        journal->urgent_pages = pages + journal->setup.most_pages / 2;
    if (is_urgent || !journal->due_ns) {
        journal->due_ns = clock_now_ns() + (is_urgent ? 0 : SYNC_DELAY_MS * NS_PER_MS);
        pthread_cond_signal(&journal->bell);
    }
    return SQLITE_OK;
}

struct journal *journal_start(const struct journal_setup *setup)
{
    struct journal *journal = xcalloc(1, sizeof *journal);
    /* A server that died may have left commits that were never flushed. */
    *journal = (struct journal){
        *setup, .lock = PTHREAD_MUTEX_INITIALIZER, .bell = PTHREAD_COND_INITIALIZER,
        .due_ns = clock_now_ns() + SYNC_DELAY_MS * NS_PER_MS, .urgent_pages = setup->most_pages};
    sqlite3_wal_hook(setup->writer, on_commit, journal);
    thread_start(&journal->thread, work, journal);
    return journal;
}

void journal_stop(struct journal *journal)
{
    if (!journal)
        return;
    sqlite3_wal_hook(journal->setup.writer, NULL, NULL);
    pthread_mutex_lock(&journal->lock);
    journal->stopping = true;
    pthread_cond_signal(&journal->bell);
    pthread_mutex_unlock(&journal->lock);
    pthread_join(journal->thread, NULL);
    /* Closing does this too, but not while an administrator's sqlite3 has the database open. */
    if (journal->due_ns)
        journal_sync(journal);
    free(journal);
}
