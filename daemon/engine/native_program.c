#include "engine/native_program.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "loop/native_state.h"

bool request_allows_native(const struct request *request, const struct requested_state *requested)
{
    return (request->repetition == REPETITION_UNSTATED ||
            request->repetition == REPETITION_NATIVE) &&
           !request->unroll && !requested->code_address && request->predict != PREDICT_ONLY;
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

static bool find_part(const struct program *program, const struct request *request,
                      struct native_options *options)
{
    const struct choice *chosen = program->chosen;
    const struct flow_graph *graph = &program->graph;
    bool has_functions = flow_has_functions(graph, &program->module);
    if (chosen && chosen->kind != CHOICE_REGION) {
        options->function = chosen->entry;
        options->loop = chosen->loop;
        return chosen->kind == CHOICE_FUNCTION || request->loop_body != ANSWER_NO;
    }
    options->loop = loop_filling(graph, chosen ? chosen->span : program->module.code[0]);
    if (options->loop == NO_LOOP) {
        options->function = 0;
        return !chosen && has_functions && request->repetition == REPETITION_NATIVE;
    }
    int header = graph->loops[options->loop].header;
    options->function = has_functions ? graph->blocks[header].function : header;
    return request->loop_body != ANSWER_NO;
}

static bool quote_measured(struct program *program, struct notes *warnings, struct error *error)
{
    const struct native *native = program->native;
    struct snippet *snippet = &program->snippet;
    for (size_t i = 0; i < program->graph.block_count; i++)
        if (native->measured[i])
            *APPEND(snippet->parts, snippet->part_count) =
                (struct snippet_part){program->graph.blocks[i].span, native->counters[i], NAN};
    program->native_start = snippet->parts[0].span.start;
    snippet->is_loop_body = native->target.loop != NO_LOOP;
    struct extraction extraction = {
        {program->native_start, snippet->parts[snippet->part_count - 1].span.end},
        .changes = &program->changes,
        .warnings = warnings};
    return snippet_quote(snippet, &program->module, &extraction, error);
}

bool native_program_prepare(struct program *program, const struct request *request,
                            struct notes *warnings, struct error *error)
{
    struct native_options options = {&program->module, &program->graph, &program->requested, 0,
                                     NO_LOOP};
    if (!request_allows_native(request, &program->requested) ||
        !find_part(program, request, &options))
        return request->repetition != REPETITION_NATIVE || request->predict == PREDICT_ONLY ||
               error_set(error, "invalid_code",
                         "`repetition` native is for a loop or a function, without `unroll` or "
                         "SNIPPET-ADDRESS");
    if (!native_open(&program->native, &options, error) ||
        !quote_measured(program, warnings, error))
        return false;
    program->is_native = true;
    native_aim_stray_operands(program->native, &program->module);
    return native_find_strategy(program->native, snippet_code(&program->setup), error);
}

void program_describe_native(struct program *program, struct notes *warnings)
{
    const struct native *native = program->native;
    native_describe(native, &program->changes, warnings);
    program->streams = native_streams(native);
    memcpy(program->trips, native->counted_trips, sizeof program->trips);
    program->state = native->state;
    program->state.general_used = native_input_registers(native);
    program->state.vector_used &= native->state.restored_vectors;
    program->state.uses_x87 &= !native->target.is_called;
}
