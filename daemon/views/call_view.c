#include "views/call_view.h"

#include "engine/call_mismatch.h"
#include "engine/call_program.h"
#include "views/outcome_view.h"
#include "views/program_view.h"

// NOLINTNEXTLINE(misc-no-recursion): the depth of braces is limited
static json_t *values_view(const struct call_program *program, int parent)
{
    const struct function_call *call = program->arguments.call;
    json_t *list = json_array();
    for (unsigned i = 0; i < call->value_count; i++) {
        if (call->values[i].parent != parent)
            continue;
        const struct typed_value *typed = &program->arguments.values[i];
        json_t *view = json_pack("{ss}", "text", call->values[i].text);
        if (typed->has_memory)
            json_object_update_new(
                view, json_pack("{so sI sb}", "address", json_hex(typed->address), "size",
                                (json_int_t)typed->size, "written", program->is_written[i]));
        if (call->values[i].kind >= VALUE_BRACES)
            json_object_set_new(view, "members", values_view(program, (int)i));
        json_array_append_new(list, view);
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
    return json_pack(
        "{so s{so so sb so} s{so so ss?} so}", "listing", listing_view(&call->listing), "call",
        "function", json_printable(call->name), "arguments", values_view(call, NO_PARENT),
        "has_signature", call->has_signature, "cycles_on_same_data", stale, "returned", "integer",
        json_hex(call->result.integers[0]), "floating_point", json_hex(call_float_result(call)),
        "value", value, "hottest_loop", hottest_loop_view(call));
}
