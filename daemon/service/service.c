#include "service/service.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

#include "base/memory.h"
#include "base/thread.h"
#include "engine/counters.h"
#include "sandbox/policy.h"
#include "service/core_choice.h"

static bool add_measure_thread(struct service *service, const struct core_handoff *handoff,
                               struct error *error)
{
    struct slot *slot = &service->slots[service->measure_thread_count];
    struct measure_thread *thread = &service->measure_threads[service->measure_thread_count++];
    *slot = (struct slot){handoff->core, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                          .current_item = handoff->item_cell};
    *thread = (struct measure_thread){
        service,
        {&service->shared, handoff->core, .link = {handoff->socket, -1, slot->interrupt}},
        .slot = slot};
    if (slot->interrupt < 0)
        return error_set(error, "internal_error", "cannot make an eventfd: %s", strerror(errno));
    return link_connect(&thread->measurer.link, &thread->measurer.worker) ||
           error_set(error, "shutting_down", "the daemon is stopping");
}

static bool add_predict_thread(struct service *service, volatile int64_t *spare_item_cells,
                               struct error *error)
{
    _Static_assert(PREDICT_THREADS * PREDICT_SLOTS <= SPARE_ITEM_CELLS,
                   "each slot needs a place for its item");
    size_t first = service->predict_thread_count * PREDICT_SLOTS;
    struct predict_thread *thread = &service->predict_threads[service->predict_thread_count++];
    *thread =
        (struct predict_thread){service, &service->slots[service->measure_thread_count + first],
                                .llvm.interrupt = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    for (size_t i = 0; i < PREDICT_SLOTS; i++)
        thread->slots[i] = (struct slot){LANE_PREDICTION, thread->llvm.interrupt,
                                         .current_item = &spare_item_cells[first + i]};
    return thread->llvm.interrupt >= 0 ||
           error_set(error, "internal_error", "cannot make an eventfd: %s", strerror(errno));
}

bool service_start(struct service *service, const struct service_setup *setup,
                   const struct core_handoff *handoffs, size_t count, struct error *error)
{
    size_t slot_count = count + (size_t)PREDICT_THREADS * PREDICT_SLOTS;
    *service =
        (struct service){.shared = {.library = setup->library,
                                    .assembler = assembler_open(),
                                    .state_folder = store_folder(setup->store),
                                    .shares_core = setup->shares_core},
                         .quotas = setup->quotas,
                         .store = setup->store,
                         .slots = xcalloc(slot_count, sizeof *service->slots),
                         .measure_threads = xcalloc(count, sizeof *service->measure_threads)};
    machine_examine(&service->shared.machine);
    assembler_prepare(service->shared.assembler);
    for (size_t i = 0; i < count; i++)
        if (!add_measure_thread(service, &handoffs[i], error))
            return false;
    core_choice_assign_slots(service);
    while (service->predict_thread_count < PREDICT_THREADS)
        if (!add_predict_thread(service, handoffs[count - 1].item_cell + 1, error))
            return false;
    service->queue =
        queue_open(service->store, &service->quotas, service->slots, slot_count, error);
    if (!service->queue)
        return false;
    service->retention = retention_start(service->store, service->queue, &service->quotas);
    for (size_t i = 0; i < count; i++)
        thread_start(&service->measure_threads[i].thread, measure_thread_serve,
                     &service->measure_threads[i]);
    for (size_t i = 0; i < PREDICT_THREADS; i++)
        thread_start(&service->predict_threads[i].thread, predict_thread_serve,
                     &service->predict_threads[i]);
    return true;
}

void service_close(struct service *service)
{
    if (service->queue)
        queue_close(service->queue);
    for (size_t i = 0; i < service->predict_thread_count; i++)
        eventfd_write(service->predict_threads[i].llvm.interrupt, 1);
}

void service_stop(struct service *service)
{
    service_close(service);
    for (size_t i = 0; i < service->measure_thread_count; i++) {
        if (service->queue)
            pthread_join(service->measure_threads[i].thread, NULL);
        link_close(&service->measure_threads[i].measurer.link);
        counter_proofs_free(&service->measure_threads[i].measurer.proofs);
        cost_memory_free(&service->measure_threads[i].measurer.costs);
        fd_close(&service->slots[i].interrupt);
    }
    for (size_t i = 0; i < service->predict_thread_count; i++) {
        if (service->queue)
            pthread_join(service->predict_threads[i].thread, NULL);
        fd_close(&service->predict_threads[i].llvm.interrupt);
    }
    retention_stop(service->retention);
    queue_free(service->queue);
    free(service->measure_threads);
    free(service->slots);
    assembler_close(service->shared.assembler);
}

static void examine_measurer(const struct measurer *measurer, const struct catalog *catalog,
                             struct notes *findings)
{
    const struct mapping *mapping = catalog_match(catalog, &measurer->worker.identity);
    if (measurer->worker.pmu_failure && !notes_find(findings, "no_counters"))
        notes_add(findings, "no_counters",
                  "cycles come from the timer, and uops are unavailable: %s",
                  counter_failure_reason(measurer->worker.pmu_failure));
    if (!mapping && !notes_find(findings, "no_mapping"))
        notes_add(findings, "no_mapping",
                  "no mapping matches core %d, so it gives cycles only; `uop mapping new` writes a "
                  "starting file for conf.d",
                  measurer->core);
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
    for (size_t i = 0; i < service->measure_thread_count; i++)
        examine_measurer(&service->measure_threads[i].measurer, catalog, findings);
}
