#include "service/service.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

#include "base/memory.h"
#include "base/thread.h"
#include "compile/cache.h"
#include "engine/counters.h"
#include "sandbox/policy.h"
#include "service/core_choice.h"

static bool add_core(struct service *service, const struct core_handoff *handoff,
                     struct error *error)
{
    size_t index = service->core_count++;
    struct measuring_core *core = &service->cores[index];
    *core = (struct measuring_core){handoff->core, .lock = PTHREAD_MUTEX_INITIALIZER};
    service->pools[index] = (struct slot_pool){
        handoff->core, .limits = measure_threads_limits(service->shared.shares_core)};
    service->measure_threads[index] =
        (struct measure_threads){service, core, &service->pools[index], handoff->item_cells,
                                 .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!worker_control_open(&core->control, handoff->socket, &core->worker))
        return error_set(error, "shutting_down", "the daemon is stopping");
    /* A guest cannot see whether it has them. Arm's cores seldom do. */
    core->learnt.has_siblings = core->worker.identity.architecture == ARCH_X86_64;
    return true;
}

static bool start_predict_thread(struct service *service, volatile int64_t *spare_item_cells,
                                 struct error *error)
{
    _Static_assert(PREDICT_THREADS * PREDICT_SLOTS <= SPARE_ITEM_CELLS,
                   "each slot needs a place for its item");
    int interrupt = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (interrupt < 0)
        return error_set(error, "internal_error", "cannot make an eventfd: %s", strerror(errno));
    size_t index = service->predict_thread_count++;
    struct predict_thread *thread = &service->predict_threads[index];
    *thread = (struct predict_thread){service, xcalloc(PREDICT_SLOTS, sizeof *thread->slots),
                                      .llvm.interrupt = interrupt};
    for (size_t i = 0; i < PREDICT_SLOTS; i++)
        thread->slots[i] =
            (struct slot){i ? NULL : &service->pools[service->core_count], interrupt,
                          .current_item = &spare_item_cells[index * PREDICT_SLOTS + i]};
    thread_start(&thread->thread, predict_thread_serve, thread);
    return true;
}

static bool start_threads(struct service *service, volatile int64_t *item_cells,
                          struct error *error)
{
    size_t core_cells = service->core_count * MAX_LINKS;
    queue_note_crash(service->queue, item_cells, core_cells + SPARE_ITEM_CELLS);
    service->retention = retention_start(service->store, service->queue, &service->quotas);
    for (size_t i = 0; i < service->core_count; i++)
        if (!measure_threads_start(&service->measure_threads[i], error))
            return false;
    while (service->predict_thread_count < PREDICT_THREADS)
        if (!start_predict_thread(service, item_cells + core_cells, error))
            return false;
    return true;
}

bool service_start(struct service *service, const struct service_setup *setup,
                   const struct core_handoff *handoffs, size_t count, struct error *error)
{
    *service = (struct service){.shared = {.library = setup->library,
                                           .assembler = assembler_open(),
                                           .products = product_cache_open(),
                                           .state_folder = store_folder(setup->store),
                                           .shares_core = setup->shares_core},
                                .quotas = setup->quotas,
                                .store = setup->store,
                                .cores = xcalloc(count, sizeof *service->cores),
                                .measure_threads = xcalloc(count, sizeof *service->measure_threads),
                                .pools = xcalloc(count + 1, sizeof *service->pools)};
    workspaces_sweep(service->shared.state_folder);
    machine_examine(&service->shared.machine);
    assembler_prepare(service->shared.assembler);
    for (size_t i = 0; i < count; i++)
        if (!add_core(service, &handoffs[i], error))
            return false;
    core_choice_assign_types(service);
    service->pools[count] = (struct slot_pool){LANE_PREDICTION, .limits = PREDICT_LIMITS};
    service->queue = queue_open(service->store, &service->quotas, service->pools, count + 1, error);
    return service->queue && start_threads(service, handoffs[0].item_cells, error);
}

void service_close(struct service *service)
{
    if (service->queue)
        queue_close(service->queue);
    if (service->shared.products)
        product_cache_stop(service->shared.products);
    for (size_t i = 0; i < service->predict_thread_count; i++)
        eventfd_write(service->predict_threads[i].llvm.interrupt, 1);
}

void service_stop(struct service *service)
{
    service_close(service);
    for (size_t i = 0; i < service->core_count; i++)
        measure_threads_join(&service->measure_threads[i]);
    for (size_t i = 0; i < service->predict_thread_count; i++)
        pthread_join(service->predict_threads[i].thread, NULL);
    retention_stop(service->retention);
    if (service->queue)
        queue_flush(service->queue, &(struct error){0}); /* or the next daemon measures again */
    queue_free(service->queue);
    for (size_t i = 0; i < service->core_count; i++) {
        measure_threads_free(&service->measure_threads[i]);
        worker_control_close(&service->cores[i].control);
    }
    for (size_t i = 0; i < service->predict_thread_count; i++) {
        fd_close(&service->predict_threads[i].llvm.interrupt);
        free(service->predict_threads[i].slots);
    }
    free(service->cores);
    free(service->measure_threads);
    free(service->pools);
    assembler_close(service->shared.assembler);
    product_cache_close(service->shared.products);
}

static void examine_core(const struct measuring_core *core, const struct catalog *catalog,
                         struct notes *findings)
{
    const struct mapping *mapping = catalog_match(catalog, &core->worker.identity);
    if (core->worker.pmu_failure && !notes_find(findings, "no_counters"))
        notes_add(findings, "no_counters",
                  "cycles come from the timer, and uops are unavailable: %s",
                  counter_failure_reason(core->worker.pmu_failure));
    if (!mapping && !notes_find(findings, "no_mapping"))
        notes_add(findings, "no_mapping",
                  "no mapping matches core %d, so it gives cycles only; `uop mapping new` writes a "
                  "starting file for conf.d",
                  core->number);
    if (mapping && !mapping->calibration.rates[RATE_NOPS] &&
        !notes_find(findings, "no_calibration"))
        notes_add(findings, "no_calibration",
                  "mapping %s gives no calibration, so the core's width is learnt", mapping->name);
}

void service_list_findings(const struct service *service, const struct catalog *catalog,
                           struct notes *findings)
{
    struct error error;
    if (!policy_check_seccomp(&error))
        notes_add(findings, error.code, "%s", error.detail);
    const struct error *obstacle = assembler_obstacle(service->shared.assembler);
    if (obstacle && !notes_find(findings, obstacle->code))
        notes_add(findings, obstacle->code, "%s", obstacle->detail);
    if (service->shared.shares_core)
        notes_add(findings, "shared_core",
                  "no physical core is left for housekeeping, so a measuring core is shared with "
                  "the daemon's own work");
    for (size_t i = 0; i < service->core_count; i++)
        examine_core(&service->cores[i], catalog, findings);
}
