#include "http/metrics_route.h"

#include <microhttpd.h>

#include "metrics/metrics.h"

struct reply get_metrics(struct context *context)
{
    const struct service *service = context->service;
    AUTO_CATALOG struct catalog *catalog = library_catalog(service->shared.library);
    struct load load = queue_load(service->queue);
    struct metrics_gauges gauges = {.waiting_jobs = load.jobs,
                                    .waiting_items = load.items,
                                    .measuring_cores = service->core_count,
                                    .mapping_errors = catalog->fault_count};
    struct store *reader = store_reader(service->store);
    store_begin(reader);
    gauges.store_bytes = store_used_bytes(reader);
    if (!store_end(reader, &context->error) && !store_is_damage(&context->error))
        return routes_refuse(&context->error);
    gauges.store_damaged = store_is_damaged(service->store);
    return (struct reply){.status = MHD_HTTP_OK,
                          .text = metrics_text(&gauges),
                          .type = "text/plain; version=0.0.4; charset=utf-8"};
}
