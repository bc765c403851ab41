#include "http/server.h"

#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>

#include "base/log.h"
#include "config.h"
#include "http/tls_renewal.h"
#include "mapping/watch.h"

enum {
    LARGE_BLOCK_BYTES = 1 << 20
};

static void announce(const struct service *service, const struct transport_setup *http)
{
    struct catalog *catalog = library_catalog(service->shared.library);
    for (size_t i = 0; i < service->core_count; i++) {
        const struct measuring_core *core = &service->cores[i];
        const struct mapping *mapping = catalog_match(catalog, &core->worker.identity);
        log_info("measuring on core %d: %s, mapping %s", core->number, core->worker.identity.name,
                 mapping ? mapping->name : "none");
    }
    struct notes findings = {0};
    service_list_findings(service, catalog, &findings);
    for (size_t i = 0; i < findings.count; i++)
        log_info("%s", findings.items[i].detail);
    notes_free(&findings);
    catalog_release(catalog);
    AUTO_BUFFER struct buffer places = {0};
    for (size_t i = 0; i < http->listener_count; i++)
        buffer_printf(&places, "%s%s", i ? " and " : "", http->listeners[i].name);
    log_info("version %s is listening on %s", PACKAGE_VERSION, buffer_text(&places));
}

/* Only the supervisor's SIGTERM counts. A terminal sends its SIGINT to the supervisor too. */
static void wait_for_stop(struct library *library, int tls_channel, int readiness)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    for (int received; (received = sigwaitinfo(&signals, NULL)) != SIGTERM;)
        if (received == SIGHUP) {
            tls_renewal_receive(tls_channel);
            library_reload(library);
            eventfd_write(readiness, 1);
        }
}

static bool serve(struct service *service, const struct server_setup *setup, int readiness,
                  struct error *error)
{
    struct transport *transport = transport_start(service, &setup->http, error);
    if (!transport)
        return false;
    announce(service, &setup->http);
    eventfd_write(readiness, 1);
    wait_for_stop(service->shared.library, setup->tls_channel, readiness);
    service_close(service);
    transport_stop(transport);
    return true;
}

bool server_run(const struct server_setup *given, const struct core_handoff *handoffs, size_t count,
                int readiness, struct error *error)
{
    if (!encoder_init(error))
        return false;
    json_object_seed(0);
    /* glibc would raise these as it goes, and each thread's arena would keep its largest blocks. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK_BYTES);
    struct store *store = store_open(given->state_folder, given->state_path, error);
    if (!store)
        return false;
    struct library *library = library_open(given->folders, given->folder_count);
    struct watch *watch = watch_start(library);
    struct service service;
    struct service_setup parts = {library, store, given->quotas, given->shares_core};
    /* If the workers never greet, the supervisor is stopping, and has said why. */
    bool well = service_start(&service, &parts, handoffs, count, error)
                    ? serve(&service, given, readiness, error)
                    : strcmp(error->code, "shutting_down") == 0;
    service_stop(&service);
    watch_stop(watch);
    library_close(library);
    store_close(store);
    return well;
}
