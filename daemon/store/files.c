#include "store/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"

#define FOLDER "files"
/* Work that names a file has marked it as used since that work was created. */
#define IS_IDLE                                                                         \
    "NOT EXISTS(SELECT 1 FROM orders INDEXED BY orders_by_end WHERE ended IS NULL AND " \
    "orders.user = files.user AND created <= used)"

enum {
    /* What a smaller file counts as, so that a quota bounds the number of files too. */
    LEAST_CHARGED_BYTES = 64 << 10
};

static char *path_of(const char *name)
{
    return xasprintf(FOLDER "/%s", name);
}

static void unlink_unless_owned(struct store *store, const char *name)
{
    AUTO_FREE char *path = path_of(name);
    /* A query that fails gives 0 too, so this asks for the opposite. */
    if (store_number(store, "SELECT NOT EXISTS(SELECT 1 FROM files WHERE hash = ?)", TEXT(name)))
        unlinkat(store_folder(store), path, 0);
}

void files_sweep(struct store *store)
{
    int fd = openat(store_folder(store), FOLDER, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder)
        return;
    store_begin(store);
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlink_unless_owned(store, entry->d_name);
    store_end(store, &(struct error){0});
    closedir(folder);
}

bool files_start_upload(struct store *store, struct upload *upload, uint64_t expected_bytes,
                        struct error *error)
{
    static atomic_uint count;
    store_begin(store);
    store_require_room(store, expected_bytes);
    if (!store_end(store, error))
        return false;
    if (mkdirat(store_folder(store), FOLDER, 0700) < 0 && errno != EEXIST)
        return store_explain_errno(store, error);
    upload->path = xasprintf(FOLDER "/upload-%u", count++);
    AUTO_CLOSE int fd =
        openat(store_folder(store), upload->path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    upload->file = fd < 0 ? NULL : fdopen(fd, "w+");
    if (!upload->file)
        return store_explain_errno(store, error);
    fd_take(&fd);
    return true;
}

void files_end_upload(struct store *store, struct upload *upload)
{
    if (upload->file)
        fclose(upload->file);
    if (upload->path)
        unlinkat(store_folder(store), upload->path, 0);
    free(upload->path);
    *upload = (struct upload){0};
}

/* `row` has a file's rowid and hash, or is NULL. */
static void remove_file(struct store *store, sqlite3_stmt *row)
{
    AUTO_FREE char *hash = row_copy(row, 1);
    if (hash && store_change(store, "DELETE FROM files WHERE rowid = ?",
                             WHOLE(sqlite3_column_int64(row, 0))))
        unlink_unless_owned(store, hash);
}

/* What the user's other files count as: all of them, or those that cannot be removed. */
static uint64_t charged_beside(struct store *store, const struct stored_file *file, bool only_held)
{
    return store_number(store,
                        "SELECT sum(max(size, ?)) FROM files WHERE user = ? AND hash != ? "
                        "AND NOT (? AND " IS_IDLE ")",
                        WHOLE(LEAST_CHARGED_BYTES), TEXT(file->user), TEXT(file->hash),
                        WHOLE(only_held));
}

static bool make_way(struct store *store, const struct stored_file *file, uint64_t quota,
                     struct error *error)
{
    uint64_t room = quota - MAX(file->size, (uint64_t)LEAST_CHARGED_BYTES);
    if (charged_beside(store, file, true) > room)
        return error_set(error, "queue_full",
                         "a user's files may take %llu MB, and yours are kept for your unfinished "
                         "work; wait, or cancel some",
                         (unsigned long long)quota / 1000000);
    for (int64_t excess = (int64_t)(charged_beside(store, file, false) - room); excess > 0;) {
        sqlite3_stmt *row =
            store_row(store,
                      "SELECT rowid, hash, size FROM files INDEXED BY files_by_age "
                      "WHERE user = ? AND hash != ? AND " IS_IDLE " ORDER BY used LIMIT 1",
                      TEXT(file->user), TEXT(file->hash));
        excess -= MAX(sqlite3_column_int64(row, 2), LEAST_CHARGED_BYTES);
        remove_file(store, row);
    }
    return true;
}

/* A copy that is there already is replaced, so the time taken tells nothing of others' files. */
static bool publish(struct store *store, const struct upload *upload,
                    const struct stored_file *file, struct error *error)
{
    AUTO_FREE char *path = path_of(file->hash);
    if (renameat(store_folder(store), upload->path, store_folder(store), path) < 0)
        return store_explain_errno(store, error);
    store_change(store,
                 "INSERT INTO files(hash, user, size, used) VALUES(?, ?, ?, ?) "
                 "ON CONFLICT(hash, user) DO UPDATE SET used = max(used, excluded.used)",
                 TEXT(file->hash), TEXT(file->user), WHOLE(file->size), WHOLE(clock_calendar_ms()));
    return true;
}

static bool sync_folder(struct store *store, struct error *error)
{
    AUTO_CLOSE int fd = openat(store_folder(store), FOLDER, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return (fd >= 0 && fsync(fd) == 0) || store_explain_errno(store, error);
}

bool files_keep(struct store *store, const struct upload *upload, uint64_t quota,
                struct stored_file *file, struct error *error)
{
    file->size = (uint64_t)ftello(upload->file);
    if (file->size > quota)
        return error_set(error, "too_large", "a user's files may take %llu MB",
                         (unsigned long long)quota / 1000000);
    uint8_t digest[SHA256_BYTES];
    if (!sha256_of_file(upload->file, digest) || fdatasync(fileno(upload->file)) < 0)
        return store_explain_errno(store, error);
    sha256_spell(digest, file->hash);
    store_begin(store);
    bool kept = make_way(store, file, quota, error) && publish(store, upload, file, error);
    return store_end(store, error) && kept && sync_folder(store, error);
}

/* Returns -1 with errno ENOENT where the user has no such file. */
static int open_owned(struct store *store, struct stored_file *file)
{
    file->size = store_number(store, "SELECT size FROM files WHERE hash = ? AND user = ?",
                              TEXT(file->hash), TEXT(file->user));
    AUTO_FREE char *path = path_of(file->hash);
    AUTO_CLOSE int fd = file->size ? openat(store_folder(store), path, O_RDONLY | O_CLOEXEC) : -1;
    struct stat found;
    if (fd >= 0 && fstat(fd, &found) == 0 && (uint64_t)found.st_size == file->size)
        return fd_take(&fd);
    if (fd >= 0 || !file->size)
        errno = ENOENT;
    return -1;
}

int files_open(struct store *store, struct stored_file *file, int64_t needed_ms,
               struct error *error)
{
    store_begin(store);
    store_change(store, "UPDATE files SET used = ?1 WHERE hash = ? AND user = ? AND used < ?1",
                 WHOLE(needed_ms), TEXT(file->hash), TEXT(file->user));
    AUTO_CLOSE int fd = open_owned(store, file);
    if (fd < 0 && errno == ENOENT)
        error_set(error, "unknown_file",
                  "you have no file %.64s: it was never uploaded, or is no longer kept; send it "
                  "again",
                  file->hash);
    else if (fd < 0)
        error_set(error, "storage_failed", "cannot read file %s: %s", file->hash, strerror(errno));
    return store_end(store, error) ? fd_take(&fd) : -1;
}

static sqlite3_stmt *find_oldest(struct store *store, const char *user)
{
    return store_row(store,
                     "SELECT rowid, hash, used FROM files WHERE user = ? AND " IS_IDLE
                     " ORDER BY used LIMIT 1",
                     TEXT(user));
}

int64_t files_oldest_use_ms(struct store *store, const char *user)
{
    return sqlite3_column_int64(find_oldest(store, user), 2);
}

void files_remove_oldest(struct store *store, const char *user)
{
    remove_file(store, find_oldest(store, user));
}
