#include "http/llvm_route.h"

#include "base/thread.h"

struct reply get_llvm(struct context *context)
{
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    HOLD(&one_at_a_time);
    __attribute__((cleanup(llvm_close))) struct llvm llvm = {.interrupt = -1};
    if (!llvm_open(&llvm, &context->error))
        return routes_refuse(&context->error);
    return reply_ok(json_pack("{ss ss?}", "version", llvm.version, "host_cpu",
                              *llvm.host_cpu ? llvm.host_cpu : NULL));
}
