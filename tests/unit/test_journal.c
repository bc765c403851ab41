/* When the store reaches the disk, and who waits for that. */
#include "helpers.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "store/store.h"

enum {
    PATIENCE_MS = 30000,
    ROW_BYTES = 64 << 10,
    /* More than the journal holds before it is copied. */
    MANY_ROWS = 300,
};

static char path[32];
static int folder;
static struct store *store;
static atomic_int own_syncs, background_syncs;
static atomic_bool disk_hangs;

/* These two replace the C library's, for SQLite too. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int fdatasync(int fd)
{
    bool is_own = gettid() == getpid();
    (*(is_own ? &own_syncs : &background_syncs))++;
    while (!is_own && disk_hangs)
        clock_sleep_ms(1);
    return (int)syscall(SYS_fdatasync, fd);
}

int fsync(int fd)
{
    return fdatasync(fd);
}

static void write_rows(int count)
{
    for (int i = 0; i < count; i++) {
        store_begin(store);
        store_change(store, "INSERT INTO filler VALUES(zeroblob(?))", WHOLE(ROW_BYTES));
        assert_true(store_end(store, &(struct error){0}));
    }
}

static void await_sync(int before)
{
    for (int waited = 0; background_syncs == before; waited++, clock_sleep_ms(1))
        assert_true(waited < PATIENCE_MS);
}

static off_t size_of(const char *name)
{
    struct stat file;
    assert_int_equal(fstatat(folder, name, &file, 0), 0);
    return file.st_size;
}

static int set_up(void **state)
{
    (void)state;
    strcpy(path, "/tmp/uopd-journal-XXXXXX");
    folder = open(mkdtemp(path), O_DIRECTORY | O_CLOEXEC);
    store = store_open(folder, path, &(struct error){0});
    store_begin(store);
    store_change(store, "CREATE TABLE filler(bytes)");
    return !store_end(store, &(struct error){0});
}

static int tear_down(void **state)
{
    (void)state;
    disk_hangs = false;
    store_close(store);
    unlinkat(folder, "uopd.db", 0);
    close(folder);
    return rmdir(path);
}

static void each_lone_commit_is_flushed(void **state)
{
    (void)state;
    for (int i = 0; i < 3; i++) {
        int before = background_syncs;
        write_rows(1);
        await_sync(before);
    }
}

static void commits_go_on_while_the_disk_hangs(void **state)
{
    (void)state;
    disk_hangs = true;
    int before = background_syncs;
    own_syncs = 0;
    write_rows(1);
    await_sync(before);
    write_rows(MANY_ROWS);
    assert_int_equal(own_syncs, 0);
    disk_hangs = false;
    for (int waited = 0; size_of("uopd.db") < (off_t)MANY_ROWS * ROW_BYTES;
         waited++, clock_sleep_ms(1))
        assert_true(waited < PATIENCE_MS);
}

static void the_journal_starts_afresh_amid_steady_commits(void **state)
{
    (void)state;
    /* SQLite flushes the header of each new journal. */
    own_syncs = 0;
    for (int written = 0; own_syncs < 2; written++) {
        assert_true(written < 100 * MANY_ROWS);
        write_rows(1);
        clock_sleep_ms(1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_lone_commit_is_flushed, set_up, tear_down),
        cmocka_unit_test_setup_teardown(commits_go_on_while_the_disk_hangs, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_journal_starts_afresh_amid_steady_commits, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
