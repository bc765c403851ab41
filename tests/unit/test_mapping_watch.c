/* Changes take effect without a call to library_reload. */
#include "mapping_helpers.h"

#include <poll.h>

#include "mapping/folder_watches.h"
#include "mapping/watch.h"

enum {
    STEP_MS = 10,
    /* The promise is 2 s. A missed change is never seen, so more only allows for a busy host. */
    PATIENCE_MS = 10000,
    NOBODY = 65534,
};

static struct watch *watch;

static void start_watching(struct scratch *scratch)
{
    reload(scratch);
    watch = watch_start(scratch->library);
    assert_non_null(watch);
}

static int stop_watching(void **state)
{
    struct scratch *scratch = *state;
    watch_stop(TAKE(watch));
    if (seteuid(getuid()) < 0 || chmod(scratch->root, 0700) < 0)
        return -1;
    return remove_scratch(state);
}

/* Waits for the CPU `a` to have these cycles, or with 0 to be gone. */
static void await_cycles(struct scratch *scratch, uint64_t config)
{
    for (int waited = 0; waited < PATIENCE_MS; waited += STEP_MS) {
        AUTO_CATALOG struct catalog *catalog = library_catalog(scratch->library);
        if (cycles_config(catalog, "a") == config)
            return;
        poll(NULL, 0, STEP_MS);
    }
    fail_msg("the change to r%02x did not take effect", (unsigned)config);
}

static void files_are_added_changed_replaced_and_removed(void **state)
{
    start_watching(*state);
    write_file("admin/a.yaml", CPU_FILE("a", "r01"));
    await_cycles(*state, 1);
    write_file("admin/a.yaml", CPU_FILE("a", "r02"));
    await_cycles(*state, 2);
    write_file("admin/a.tmp", CPU_FILE("a", "r03"));
    assert_int_equal(rename("admin/a.tmp", "admin/a.yaml"), 0);
    await_cycles(*state, 3);
    assert_int_equal(unlink("admin/a.yaml"), 0);
    await_cycles(*state, 0);
}

static void symbolic_links_are_followed_at_every_step(void **state)
{
    assert_int_equal(mkdir("one", 0755) | mkdir("two", 0755) | symlink("one", "current"), 0);
    assert_int_equal(symlink("../current/target", "admin/a.yaml"), 0);
    start_watching(*state);
    write_file("one/target", CPU_FILE("a", "r01"));
    await_cycles(*state, 1);
    write_file("one/target", CPU_FILE("a", "r02"));
    await_cycles(*state, 2);
    write_file("one/new", CPU_FILE("a", "r03"));
    assert_int_equal(rename("one/new", "one/target"), 0);
    await_cycles(*state, 3);
    write_file("two/target", CPU_FILE("a", "r04"));
    assert_int_equal(symlink("two", "next"), 0);
    assert_int_equal(rename("next", "current"), 0);
    await_cycles(*state, 4);
}

static void an_absent_or_replaced_folder_is_picked_up(void **state)
{
    struct scratch *scratch = *state;
    fd_close(&scratch->folders[1].fd);
    scratch->folders[1].path = "etc/uopd/conf.d";
    write_file("shipped/a.yaml", CPU_FILE("a", "r01"));
    start_watching(scratch);
    write_file("shipped/a.yaml", CPU_FILE("a", "r02"));
    await_cycles(scratch, 2);

    assert_int_equal(mkdir("etc", 0755), 0);
    assert_int_equal(mkdir("etc/uopd", 0755), 0);
    assert_int_equal(mkdir("etc/uopd/conf.d", 0755), 0);
    write_file("etc/uopd/conf.d/a.yaml", CPU_FILE("a", "r03"));
    await_cycles(scratch, 3);
    assert_int_equal(rename("etc/uopd", "etc/old"), 0);
    await_cycles(scratch, 2);
}

static void a_folder_behind_a_private_parent_is_still_read(void **state)
{
    struct scratch *scratch = *state;
    assert_int_equal(chmod("admin", 0777), 0);
    assert_int_equal(chdir("admin"), 0);
    assert_int_equal(chmod(scratch->root, 0), 0);
    if (geteuid() == 0 && seteuid(NOBODY) < 0)
        skip();
    assert_int_equal(open(scratch->folders[1].path, O_RDONLY), -1);
    start_watching(scratch);
    write_file("a.yaml", CPU_FILE("a", "r01"));
    await_cycles(scratch, 1);
    write_file("a.yaml", CPU_FILE("a", "r02"));
    await_cycles(scratch, 2);
}

static void reading_and_leftovers_cause_no_reload(void **state)
{
    struct scratch *scratch = *state;
    write_file("admin/a.yaml", CPU_FILE("a", "r01"));
    struct folder_watches watches = {.fd = -1};
    folder_watches_set(&watches, scratch->folders, COUNT_OF(scratch->folders));
    if (watches.failure)
        skip();
    reload(scratch);
    write_file("admin/.a.yaml.swp", "");
    write_file("unrelated.yaml", "");
    assert_false(folder_watches_read(&watches));
    write_file("admin/b.yaml", "");
    bool seen = false;
    while (!seen && poll(&(struct pollfd){.fd = watches.fd, .events = POLLIN}, 1, 0) > 0)
        seen = folder_watches_read(&watches);
    assert_true(seen);
    folder_watches_clear(&watches);
}

static void assert_reloads_as(struct scratch *scratch, uint64_t config, size_t faults)
{
    library_reload(scratch->library);
    AUTO_CATALOG struct catalog *catalog = library_catalog(scratch->library);
    assert_int_equal(cycles_config(catalog, "a"), config);
    assert_int_equal(catalog->fault_count, faults);
}

/* What it has written so far is valid, and defines nothing. */
static int start_writing(const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    assert_true(dprintf(fd, "version: 1\n") > 0);
    return fd;
}

static void finish_writing(int fd, const char *text)
{
    assert_int_equal(pwrite(fd, text, strlen(text), 0), strlen(text));
    close(fd);
}

static void a_file_is_taken_only_once_it_is_closed(void **state)
{
    write_file("admin/a.yaml", CPU_FILE("a", "r01"));
    start_watching(*state);
    int fd = start_writing("admin/a.yaml");
    assert_reloads_as(*state, 1, 1);
    assert_int_equal(fchmod(fd, 0664), 0);
    assert_reloads_as(*state, 1, 1);
    finish_writing(fd, CPU_FILE("a", "r02"));
    await_cycles(*state, 2);
    assert_reloads_as(*state, 2, 0);
}

static void assert_waits_for_writer(struct scratch *scratch, const char *path)
{
    int fd = start_writing(path);
    assert_reloads_as(scratch, 1, 1);
    finish_writing(fd, CPU_FILE("a", "r01"));
    assert_reloads_as(scratch, 1, 0);
}

static void an_open_file_is_known_by_any_of_its_names(void **state)
{
    write_file("target", CPU_FILE("a", "r01"));
    assert_int_equal(symlink("../target", "admin/a.yaml") | link("target", "hard"), 0);
    reload(*state);
    assert_waits_for_writer(*state, "target");
    assert_waits_for_writer(*state, "hard");
    assert_int_equal(unlink("target"), 0);
    assert_waits_for_writer(*state, "target");
    assert_int_equal(unlink("admin/a.yaml"), 0);
    assert_waits_for_writer(*state, "admin/a.yaml");
}

static void renames_carry_a_writer_and_leave_one_behind(void **state)
{
    write_file("admin/a.yaml", CPU_FILE("a", "r01"));
    reload(*state);
    AUTO_CLOSE int fd = start_writing("admin/a.tmp");
    assert_int_equal(rename("admin/a.tmp", "admin/a.yaml"), 0);
    assert_reloads_as(*state, 1, 1);
    write_file("admin/a.tmp", CPU_FILE("a", "r02"));
    assert_int_equal(rename("admin/a.tmp", "admin/a.yaml"), 0);
    assert_true(dprintf(fd, "# more\n") > 0);
    assert_reloads_as(*state, 2, 0);
}

static void setting_the_time_is_not_a_write(void **state)
{
    reload(*state);
    write_file("admin/a.yaml", CPU_FILE("a", "r01"));
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = 1}};
    assert_int_equal(utimensat(AT_FDCWD, "admin/a.yaml", times, 0), 0);
    assert_reloads_as(*state, 1, 0);
    assert_int_equal(chmod("admin/a.yaml", 0664), 0);
    assert_reloads_as(*state, 1, 0);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, make_scratch, stop_watching)

int main(void)
{
    umask(022);
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(files_are_added_changed_replaced_and_removed),
        IN_SCRATCH(symbolic_links_are_followed_at_every_step),
        IN_SCRATCH(an_absent_or_replaced_folder_is_picked_up),
        IN_SCRATCH(a_folder_behind_a_private_parent_is_still_read),
        IN_SCRATCH(a_file_is_taken_only_once_it_is_closed),
        IN_SCRATCH(an_open_file_is_known_by_any_of_its_names),
        IN_SCRATCH(renames_carry_a_writer_and_leave_one_behind),
        IN_SCRATCH(setting_the_time_is_not_a_write),
        IN_SCRATCH(reading_and_leftovers_cause_no_reload),
    };
    return cmocka_run_group_tests(tests, start_encoder, NULL);
}
