#include "jobs/native_subject.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "loop/native_state.h"

bool request_allows_native(const struct request *request, const struct wishes *wishes)
{
    return (request->repetition == REPETITION_UNSTATED ||
            request->repetition == REPETITION_NATIVE) &&
           !request->unroll && !wishes->code_address && request->predict != PREDICT_ONLY;
}

/* The loop that fills the span, but for padding before it. One with no exit is meant to hang. */
static int loop_filling(const struct flow_graph *graph, struct extent span)
{
    int first = flow_block_at(graph, span.start);
    if (first != NO_BLOCK && graph->blocks[first].is_padding &&
        graph->blocks[first].loop == NO_LOOP)
        span.start = graph->blocks[first].span.end;
    for (int i = 0; i < (int)graph->loop_count; i++)
        if (graph->loops[i].span.start == span.start && graph->loops[i].span.end == span.end &&
            graph->loops[i].has_exit)
            return i;
    return NO_LOOP;
}

static bool find_part(const struct subject *subject, const struct request *request,
                      struct native_order *order)
{
    const struct choice *chosen = subject->chosen;
    const struct flow_graph *graph = &subject->graph;
    bool has_functions = flow_has_functions(graph, &subject->module);
    if (chosen && chosen->kind != CHOICE_REGION) {
        order->function = chosen->entry;
        order->loop = chosen->loop;
        return chosen->kind == CHOICE_FUNCTION || request->loop_body != ANSWER_NO;
    }
    order->loop = loop_filling(graph, chosen ? chosen->span : subject->module.code[0]);
    if (order->loop == NO_LOOP) {
        order->function = 0;
        return !chosen && has_functions && request->repetition == REPETITION_NATIVE;
    }
    int header = graph->loops[order->loop].header;
    order->function = has_functions ? graph->blocks[header].function : header;
    return request->loop_body != ANSWER_NO;
}

static bool quote_measured(struct subject *subject, struct notes *warnings, struct error *error)
{
    const struct native *native = subject->native;
    struct snippet *snippet = &subject->snippet;
    for (size_t i = 0; i < subject->graph.block_count; i++)
        if (native->measured[i])
            *APPEND(snippet->parts, snippet->part_count) =
                (struct snippet_part){subject->graph.blocks[i].span, native->counters[i], NAN};
    subject->native_start = snippet->parts[0].span.start;
    snippet->is_loop_body = native->target.loop != NO_LOOP;
    struct extraction extraction = {
        {subject->native_start, snippet->parts[snippet->part_count - 1].span.end},
        .changes = &subject->changes,
        .warnings = warnings};
    return snippet_quote(snippet, &subject->module, &extraction, error);
}

bool native_subject_prepare(struct subject *subject, const struct request *request,
                            struct notes *warnings, struct error *error)
{
    struct native_order order = {&subject->module, &subject->graph, &subject->wishes, 0, NO_LOOP};
    if (!request_allows_native(request, &subject->wishes) || !find_part(subject, request, &order))
        return request->repetition != REPETITION_NATIVE || request->predict == PREDICT_ONLY ||
               error_set(error, "invalid_code",
                         "`repetition` native is for a loop or a function, without `unroll` or "
                         "SNIPPET-ADDRESS");
    if (!native_open(&subject->native, &order, error) || !quote_measured(subject, warnings, error))
        return false;
    subject->is_native = true;
    native_aim_stray_operands(subject->native, &subject->module);
    return native_find_way(subject->native, snippet_code(&subject->setup), error);
}

void subject_describe_native(struct subject *subject, struct notes *warnings)
{
    const struct native *native = subject->native;
    native_describe(native, &subject->changes, warnings);
    subject->streams = native_streams(native);
    memcpy(subject->trips, native->counted_trips, sizeof subject->trips);
    subject->state = native->state;
    subject->state.general_used = native_input_registers(native);
    subject->state.vector_used &= native->state.restored_vectors;
    subject->state.uses_x87 &= !native->target.is_called;
}
