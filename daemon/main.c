/* uopd: opens what only its starter may, then hands over to the supervisor. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "base/memory.h"
#include "check.h"
#include "http/server.h"
#include "listeners.h"
#include "options.h"
#include "store/folder.h"
#include "store/recovery.h"

/* Nothing that the daemon inherited may reach a child, and nothing it opens may pass for stdio.
 * Returns how many sockets the service manager passed, which stay open. */
static int settle_descriptors(void)
{
    int passed = sd_listen_fds(true);
    if (passed < 0)
        log_fatal("cannot take the sockets that LISTEN_FDS names: %s", strerror(-passed));
    closefrom(SD_LISTEN_FDS_START + passed);
    int fd;
    do
        fd = open("/dev/null", O_RDWR);
    while (fd >= 0 && fd <= STDERR_FILENO);
    fd_close(&fd);
    return passed;
}

static struct mapping_folder open_folder(const char *path, bool required)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0 && (required || errno != ENOENT))
        log_fatal("cannot open the mapping folder %s: %s", path, strerror(errno));
    return (struct mapping_folder){path, fd};
}

/* A program that is not installed has a link to its own mappings beside it. */
static const char *shipped_folder(void)
{
    static char uninstalled[PATH_MAX];
    AUTO_FREE char *link = io_beside_program("shipped-conf.d");
    return link && realpath(link, uninstalled) ? uninstalled : SHIPPED_CONF_DIR;
}

static struct mapping_folder *open_folders(const struct settings *settings, size_t *count)
{
    struct mapping_folder *folders = NULL;
    for (size_t i = 0; i < settings->conf_folder_count; i++)
        *APPEND(folders, *count) = open_folder(settings->conf_folders[i], true);
    if (settings->conf_folder_count == 0) {
        *APPEND(folders, *count) = open_folder(shipped_folder(), false);
        *APPEND(folders, *count) = open_folder(LOCAL_CONF_DIR, false);
    }
    return folders;
}

static struct placement place_cores(const struct settings *settings)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) < 0)
        log_fatal("cannot list this process's cores: %s", strerror(errno));
    return topology_place("/sys", &allowed, settings->has_cores ? &settings->cores : NULL);
}

/* `context` of the supervision. */
struct daemon {
    const struct settings *settings;
    struct server_setup server;
    struct listeners *listeners;
};

static bool serve(void *daemon, const struct core_handoff *handoffs, size_t count, int readiness,
                  struct error *error)
{
    return server_run(&((struct daemon *)daemon)->server, handoffs, count, readiness, error);
}

static void reload(void *context)
{
    const struct daemon *daemon = context;
    const struct settings *settings = daemon->settings;
    listeners_renew_tls(daemon->listeners, settings);
    if (settings_have_changed(settings))
        log_warning("%s has changed, which takes a restart; a reload reads only the mappings and "
                    "the TLS files",
                    settings->path);
}

static bool run_daemon(const struct settings *settings, int passed_sockets,
                       const struct mapping_folder *folders, size_t folder_count)
{
    struct daemon daemon = {settings, .server = {.folders = folders,
                                                 .folder_count = folder_count,
                                                 .state_path = settings->state_folder,
                                                 .quotas = settings->quotas}};
    struct server_setup *setup = &daemon.server;
    struct supervision supervision = {place_cores(settings), account_for_daemon(), serve, reload,
                                      &daemon};
    setup->shares_core = supervision.placement.shared;
    struct error error;
    setup->state_folder = state_folder_claim(setup->state_path, supervision.account, &error);
    if (setup->state_folder < 0)
        log_fatal("%s", error.detail);

    supervisor_block_signals();
    __attribute__((cleanup(listeners_close))) struct listeners listeners = {0};
    if (!listeners_open(&listeners, settings, passed_sockets, supervision.account, &error))
        log_fatal("%s", error.detail);
    daemon.listeners = &listeners;
    setup->tls_channel = listeners.tls_receiver;
    setup->http = (struct transport_setup){listeners.items, listeners.count,
                                           listeners.tls.key.data ? &listeners.tls : NULL,
                                           settings->administrators, settings->timeouts};
    return supervisor_run(&supervision);
}

/* Root must not parse a file that the daemon's user can write. */
static bool recover_store(const char *path)
{
    struct account account = account_for_daemon();
    struct recovery_report report;
    struct error error;
    AUTO_CLOSE int folder = state_folder_claim(path, account, &error);
    if (folder < 0 || !credentials_drop(account, NO_CAPABILITY, &error) ||
        !recovery_run(folder, path, &report, &error)) {
        log_error("%s", error.detail);
        return false;
    }
    printf("Recovered %lld jobs and batches, in which %lld results are lost.\n"
           "The damaged store is now %s/%s. Remove it when you no longer need it.\n",
           (long long)report.orders, (long long)report.lost_items, path, report.kept_name);
    return true;
}

static bool read_settings(struct options *options)
{
    __attribute__((cleanup(faults_free))) struct fault_list faults = {0};
    if (settings_complete(&options->settings, options->settings_path, &faults))
        return true;
    for (const struct mapping_fault *each = faults.items; each < faults.items + faults.count;
         each++)
        if (options->check)
            check_print_fault(each);
        else
            log_error("%s:%d: %s", each->file, each->line, each->detail);
    return false;
}

static bool run(struct options *options)
{
    const struct settings *settings = &options->settings;
    int passed_sockets = options->check ? 0 : settle_descriptors();
    if (!read_settings(options))
        return false;
    if (options->recover)
        return recover_store(settings->state_folder);
    size_t count = 0;
    AUTO_FREE struct mapping_folder *folders = open_folders(settings, &count);
    if (!options->check)
        return run_daemon(settings, passed_sockets, folders, count);
    bool sound = *options->checked_files || check_settings(settings);
    return check_mappings(folders, count, options->checked_files) && sound;
}

int main(int argc, char **argv)
{
    log_detect_journal();
    struct options options;
    options_read(&options, argc, argv);
    bool well = run(&options);
    settings_free(&options.settings);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
