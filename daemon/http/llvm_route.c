#include "http/llvm_route.h"

#include "base/thread.h"
#include "predict/llvm_table.h"

static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;

struct reply get_llvm(struct context *context)
{
    HOLD(&one_at_a_time);
    __attribute__((cleanup(llvm_close))) struct llvm llvm = {.interrupt = -1};
    if (!llvm_open(&llvm, &context->error))
        return routes_refuse(&context->error);
    return reply_ok(json_pack("{ss ss?}", "version", llvm.version, "host_cpu",
                              *llvm.host_cpu ? llvm.host_cpu : NULL));
}

struct reply get_llvm_table(struct context *context)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(context->service->shared.library);
    const struct mapping *mapping = catalog_find(catalog, context->name);
    if (!mapping || !mapping->llvm_model) {
        error_set(&context->error, "not_found", "no mapping of %.64s names a model in LLVM",
                  context->name);
        return routes_refuse(&context->error);
    }
    HOLD(&one_at_a_time);
    __attribute__((cleanup(llvm_close))) struct llvm llvm = {.interrupt = -1};
    json_t *table = llvm_open(&llvm, &context->error)
                        ? llvm_table_read(&llvm, mapping->llvm_model, &context->error)
                        : NULL;
    if (table)
        json_object_update_new(table, json_pack("{ss ss}", "llvm_model", mapping->llvm_model,
                                                "llvm_version", llvm.version));
    return context_reply(context, table);
}
