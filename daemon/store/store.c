#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/thread.h"
#include "store/journal.h"
#include "store/schema.h"

#define SCRATCH "upload"

enum {
    /* New work is refused below the lesser of these, so that what was accepted can still end. */
    RESERVED_BYTES = 64 << 20,
    RESERVED_PARTS = 16,
    /* Of that reserve, the journal's file keeps at most half, and is copied when it is half full.
     */
    JOURNAL_PARTS = 2,
    PAGE_BYTES = 4096,
    /* For an administrator's sqlite3 that holds a lock. */
    BUSY_MS = 5000,
};

static const char FULL[] = "storage_full", FAILED[] = "storage_failed",
                  DAMAGED[] = "storage_damaged";

struct prepared {
    const char *sql;
    sqlite3_stmt *statement;
};

struct store {
    int folder;
    const char *path;
    sqlite3 *database;
    pthread_mutex_t lock;
    struct prepared *prepared;
    size_t prepared_count;
    struct error failure; /* of this transaction, if it has a code */
    sqlite3_blob *cell;   /* that this transaction has open */
    struct store *writer; /* NULL in that store itself, which alone has the rest */
    struct store *reader, *copier, *guard;
    struct journal *journal;
    int64_t journal_bytes;
    atomic_bool is_damaged;
    void (*on_damage)(void *context);
    void *damage_context;
};

static bool means_full(int failure)
{
    return failure == ENOSPC || failure == EDQUOT || failure == EFBIG;
}

static bool fail_as_full(const struct store *store, struct error *error)
{
    return error_set(error, FULL,
                     "the disk that holds %s is full; work goes on by itself once there is room",
                     store->path);
}

bool store_fail_as_damaged(struct store *store, const char *cause)
{
    if (store->failure.code)
        return false;
    error_set(&store->failure, DAMAGED,
              "%s/" DATABASE
              " is damaged: %s; an administrator can save the rest with `uopd --recover`",
              store->path, cause);
    struct store *writer = store->writer ? store->writer : store;
    /* Whoever opens the store reports a failure to do so. */
    if (!atomic_exchange(&writer->is_damaged, true) && writer->journal)
        log_error("%s", store->failure.detail);
    return false;
}

bool store_is_damage(const struct error *error)
{
    return error->code == DAMAGED;
}

bool store_is_damaged(const struct store *store)
{
    return store->is_damaged;
}

void store_on_damage(struct store *store, void (*call)(void *context), void *context)
{
    HOLD(&store->lock);
    store->on_damage = call;
    store->damage_context = context;
}

static bool check(struct store *store, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return true;
    if ((status & 0xff) == SQLITE_CORRUPT)
        return store_fail_as_damaged(store, sqlite3_errstr(status));
    int cause = (status & 0xff) == SQLITE_IOERR ? sqlite3_system_errno(store->database) : 0;
    if (status == SQLITE_FULL || means_full(cause))
        return fail_as_full(store, &store->failure);
    return error_set(&store->failure, FAILED, "cannot use %s/" DATABASE ": %s", store->path,
                     sqlite3_errmsg(store->database));
}

static bool execute(struct store *store, const char *sql)
{
    return !store->failure.code &&
           check(store, sqlite3_exec(store->database, sql, NULL, NULL, NULL));
}

/* SQL is a literal, so its address names it. */
static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
    for (size_t i = 0; i < store->prepared_count; i++)
        if (store->prepared[i].sql == sql)
            return store->prepared[i].statement;
    sqlite3_stmt *statement = NULL;
    if (check(store, sqlite3_prepare_v3(store->database, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                        &statement, NULL)))
        *APPEND(store->prepared, store->prepared_count) = (struct prepared){sql, statement};
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int place, const struct value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->whole);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, value->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(statement, place, value->bytes, value->size, SQLITE_STATIC);
    }
}

static void run_bare(struct store *store, const char *sql)
{
    sqlite3_stmt *statement = store->failure.code ? NULL : prepare(store, sql);
    store_next(store, statement);
    sqlite3_reset(statement);
}

sqlite3_stmt *store_bind(struct store *store, const char *sql, const struct value *values)
{
    if (sqlite3_get_autocommit(store->database))
        run_bare(store, "BEGIN");
    sqlite3_stmt *statement = store->failure.code ? NULL : prepare(store, sql);
    sqlite3_reset(statement);
    for (int i = 0; statement && values[i].type; i++)
        if (!check(store, bind_value(statement, i + 1, &values[i])))
            return NULL;
    return statement;
}

sqlite3_stmt *store_next(struct store *store, sqlite3_stmt *rows)
{
    if (store->failure.code)
        return NULL;
    int status = sqlite3_step(rows);
    return check(store, status) && status == SQLITE_ROW ? rows : NULL;
}

int store_run(struct store *store, sqlite3_stmt *statement)
{
    store_next(store, statement);
    return store->failure.code ? 0 : sqlite3_changes(store->database);
}

char *row_copy(sqlite3_stmt *row, int column)
{
    const char *text = row_text(row, column);
    return text ? xstrdup(text) : NULL;
}

size_t store_open_cell(struct store *store, struct cell cell)
{
    sqlite3_blob_close(TAKE(store->cell));
    if (!store->failure.code)
        check(store, sqlite3_blob_open(store->database, "main", cell.table, cell.column, cell.row,
                                       false, &store->cell));
    return sqlite3_blob_bytes(store->cell);
}

bool store_read_cell(struct store *store, size_t offset, size_t size, void *bytes)
{
    return !store->failure.code &&
           check(store, sqlite3_blob_read(store->cell, bytes, (int)size, (int)offset));
}

bool store_has_failed(const struct store *store)
{
    return store->failure.code;
}

int store_folder(const struct store *store)
{
    return store->folder;
}

const char *store_path(const struct store *store)
{
    return store->path;
}

struct store *store_reader(struct store *store)
{
    return store->reader;
}

void store_begin(struct store *store)
{
    pthread_mutex_lock(&store->lock);
    store->failure.code = NULL;
}

/* Emptying the journal lets its room be used again. Its file is cut only if it has outgrown its
 * share, since cancelling and removing need that share when another program fills the disk. */
static void empty_journal(struct store *store)
{
    struct stat file;
    bool is_outgrown =
        fstatat(store->folder, JOURNAL, &file, 0) == 0 && file.st_size > store->journal_bytes;
    sqlite3_busy_timeout(store->database, 0);
    sqlite3_wal_checkpoint_v2(store->database, NULL,
                              is_outgrown ? SQLITE_CHECKPOINT_TRUNCATE : SQLITE_CHECKPOINT_PASSIVE,
                              NULL, NULL);
    sqlite3_busy_timeout(store->database, BUSY_MS);
}

bool store_end(struct store *store, struct error *error)
{
    sqlite3_blob_close(TAKE(store->cell));
    for (size_t i = 0; i < store->prepared_count; i++)
        if (sqlite3_stmt_busy(store->prepared[i].statement))
            sqlite3_reset(store->prepared[i].statement);
    if (!sqlite3_get_autocommit(store->database))
        run_bare(store, "COMMIT");
    bool kept = !store->failure.code;
    if (!kept) {
        *error = store->failure;
        sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    }
    if (store->failure.code == FULL)
        empty_journal(store);
    if (store->failure.code == DAMAGED && store->on_damage)
        store->on_damage(store->damage_context);
    pthread_mutex_unlock(&store->lock);
    return kept;
}

void store_sync(struct store *store)
{
    journal_sync(store->journal);
}

static uint64_t free_bytes(struct store *store)
{
    return store_number(store, "PRAGMA freelist_count") * store_number(store, "PRAGMA page_size");
}

uint64_t store_database_bytes(struct store *store)
{
    return store_number(store, "PRAGMA page_count") * store_number(store, "PRAGMA page_size") -
           free_bytes(store);
}

uint64_t store_used_bytes(struct store *store)
{
    return store_database_bytes(store) + store_number(store, "SELECT sum(size) FROM files");
}

struct disk {
    uint64_t available, reserved;
};

/* One that does not tell its size counts as endless. */
static struct disk examine_disk(const struct store *store)
{
    struct statvfs disk;
    if (fstatvfs(store->folder, &disk) < 0 || disk.f_blocks == 0)
        return (struct disk){UINT64_MAX, RESERVED_BYTES};
    return (struct disk){disk.f_bavail * disk.f_frsize,
                         MIN(RESERVED_BYTES, disk.f_blocks * disk.f_frsize / RESERVED_PARTS)};
}

void store_require_room(struct store *store, uint64_t bytes)
{
    struct disk disk = examine_disk(store);
    uint64_t needed = bytes + disk.reserved;
    if (disk.available < needed && disk.available + free_bytes(store) < needed &&
        !store->failure.code)
        fail_as_full(store, &store->failure);
}

bool store_explain_errno(const struct store *store, struct error *error)
{
    return means_full(errno)
               ? fail_as_full(store, error)
               : error_set(error, FAILED, "cannot write in %s: %s", store->path, strerror(errno));
}

/* The lock keeps the name to one caller, and one that a crash left is used again. */
FILE *store_scratch_file(struct store *store, uint64_t expected_bytes, struct error *error)
{
    store_begin(store);
    store_require_room(store, expected_bytes);
    AUTO_CLOSE int fd =
        openat(store->folder, SCRATCH, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0 || unlinkat(store->folder, SCRATCH, 0) < 0)
        store_explain_errno(store, &store->failure);
    if (!store_end(store, error))
        return NULL;
    FILE *file = fdopen(fd, "w+");
    if (file)
        fd_take(&fd);
    else
        store_explain_errno(store, error);
    return file;
}

static bool open_in_folder(struct store *store)
{
    return check(store, database_open(store->folder, DATABASE, &store->database)) &&
           check(store, sqlite3_busy_timeout(store->database, BUSY_MS));
}

static bool check_access(struct store *store)
{
    static const char *const names[] = {".", DATABASE, JOURNAL, DATABASE "-shm"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (faccessat(store->folder, names[i], R_OK | W_OK, 0) < 0 && errno != ENOENT)
            return error_set(&store->failure, FAILED,
                             "user %u cannot write in the state folder %s: %s; give the folder and "
                             "its files to that user, or choose another with --state-dir",
                             geteuid(), store->path, strerror(errno));
    return true;
}

/* Returns -1 for a database that must be left alone. */
static int read_version(struct store *store)
{
    int64_t owner = store_number(store, "PRAGMA application_id");
    int64_t version = store_number(store, "PRAGMA user_version");
    bool is_empty = !store_number(store, "SELECT count(*) FROM sqlite_master");
    if (store->failure.code)
        return -1;
    if (version > SCHEMA_VERSION)
        error_set(&store->failure, FAILED,
                  "%s/" DATABASE
                  " has schema version %lld, from a newer uopd; this one knows up to "
                  "%d, and has left it untouched. Upgrade, or choose another --state-dir",
                  store->path, (long long)version, SCHEMA_VERSION);
    else if (version < 0 || (owner != SCHEMA_APPLICATION_ID && (!is_empty || version)))
        error_set(&store->failure, FAILED,
                  "%s/" DATABASE " is not uopd's; move it, or choose another --state-dir",
                  store->path);
    return store->failure.code ? -1 : (int)version;
}

static void upgrade(struct store *store, int version)
{
    AUTO_FREE char *stamp = xasprintf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                      SCHEMA_APPLICATION_ID, SCHEMA_VERSION);
    execute(store, "BEGIN");
    for (; version < SCHEMA_VERSION; version++)
        execute(store, schema_steps[version]);
    execute(store, stamp);
}

static bool set_up(struct store *store, struct error *error)
{
    bool had_journal = faccessat(store->folder, JOURNAL, F_OK, 0) == 0;
    store_begin(store);
    int version = read_version(store);
    if (!store_end(store, error)) {
        sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_journal, NULL);
        return false;
    }
    store_begin(store);
    execute(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                   "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -1000");
    /* The journal grows for as long as a backup reads, and would keep that size. */
    store->journal_bytes = (int64_t)examine_disk(store).reserved / JOURNAL_PARTS;
    AUTO_FREE char *limit =
        xasprintf("PRAGMA journal_size_limit = %lld", (long long)store->journal_bytes);
    execute(store, limit);
    if (version < SCHEMA_VERSION)
        upgrade(store, version);
    return store_end(store, error);
}

static struct store *store_new(int folder, const char *path)
{
    struct store *store = xcalloc(1, sizeof *store);
    *store = (struct store){.folder = folder, .path = path, .lock = PTHREAD_MUTEX_INITIALIZER};
    return store;
}

/* A connection finds the journal with its first query. */
struct store *store_open_reader(struct store *store, struct error *error)
{
    struct store *other = store_new(store->folder, store->path);
    other->writer = store;
    if (open_in_folder(other) &&
        execute(other, "PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;"
                       "PRAGMA cache_size = -1000; PRAGMA query_only = true; PRAGMA user_version"))
        return other;
    *error = other->failure;
    store_close(other);
    return NULL;
}

static bool start_journal(struct store *store, struct error *error)
{
    store->reader = store_open_reader(store, error);
    store->copier = store->reader ? store_open_reader(store, error) : NULL;
    store->guard = store->copier ? store_open_reader(store, error) : NULL;
    if (!store->guard)
        return false;
    store->journal = journal_start(&(struct journal_setup){
        store->folder, store->path, store->database, store->copier->database,
        store->guard->database, &store->lock, &store->reader->lock,
        (int)(store->journal_bytes / 2 / PAGE_BYTES)});
    return true;
}

struct store *store_open(int folder, const char *path, struct error *error)
{
    struct store *store = store_new(folder, path);
    if (!check_access(store) || !open_in_folder(store))
        *error = store->failure;
    else if (set_up(store, error) && start_journal(store, error))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    journal_stop(store->journal);
    store_close(store->guard);
    store_close(store->copier);
    store_close(store->reader);
    for (size_t i = 0; i < store->prepared_count; i++)
        sqlite3_finalize(store->prepared[i].statement);
    sqlite3_close(store->database);
    free(store->prepared);
    free(store);
}
