#include "views/call_view.h"

#include "engine/call_mismatch.h"
#include "engine/call_program.h"
#include "views/outcome_view.h"
#include "views/program_view.h"

static json_t *arguments_view(const struct call_program *program)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < program->call->argument_count; i++) {
        const struct call_argument *argument = &program->call->arguments[i];
        bool is_buffer = argument->kind == ARGUMENT_BUFFER;
        json_array_append_new(
            list, json_pack("{ss so* so* so*}", "text", argument->text, "address",
                            is_buffer ? json_hex(argument->integer) : NULL, "size",
                            is_buffer ? json_integer((json_int_t)argument->size) : NULL, "written",
                            is_buffer ? json_boolean(program->written >> i & 1) : NULL));
    }
    return list;
}

static json_t *hottest_loop_view(const struct call_program *call)
{
    return call->loop.count
               ? json_pack("{ss so so}", "function", call->loop_function, "share",
                           json_figure(call->loop_share), "listing", listing_view(&call->loop))
               : json_null();
}

json_t *call_view(const struct call_program *call, const struct result *result)
{
    AUTO_FREE char *value = call_describe_result(call);
    json_t *stale = result->stale_cycles.high
                        ? interval_view(result->stale_cycles, result->cycles_counted)
                        : json_null();
    return json_pack("{so s{so so sb so} s{so so ss?} so}", "listing", listing_view(&call->listing),
                     "call", "function", json_printable(call->name), "arguments",
                     arguments_view(call), "has_signature", call->signature.is_known,
                     "cycles_on_same_data", stale, "returned", "integer", json_hex(call->integer),
                     "floating_point", json_hex(call->floating), "value", value, "hottest_loop",
                     hottest_loop_view(call));
}
