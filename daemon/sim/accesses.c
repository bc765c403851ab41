#include "sim/accesses.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "sim/code.h"
#include "sim/interpreter.h"

struct access_trace {
    struct interpreter interpreter;
    struct lifted_code lifted;
    struct access *items;
    uint32_t count, capacity;
};

struct access_trace *access_trace_new(const struct sim_code *code)
{
    struct access_trace *trace = xcalloc(1, sizeof *trace);
    const struct code_input *input = &code->input;
    interpreter_start(&trace->interpreter, input->state, input->requested);
    struct lifted_code setup = {0};
    lifted_code_read(&setup, input->setup, NULL);
    for (size_t i = 0; i < setup.count; i++)
        interpreter_run(&trace->interpreter, &setup, i, BEFORE_THE_RUN);
    lifted_code_free(&setup);
    lifted_code_read(&trace->lifted, input->code, input->offsets);
    return trace;
}

void access_trace_free(struct access_trace *trace)
{
    if (!trace)
        return;
    interpreter_free(&trace->interpreter);
    lifted_code_free(&trace->lifted);
    free(trace->items);
    free(trace);
}

struct access access_trace_at(struct access_trace *trace, uint32_t sequence)
{
    if (sequence >= trace->capacity) {
        trace->capacity = MAX(2 * sequence, 2048);
        trace->items = xrealloc(trace->items, trace->capacity * sizeof *trace->items);
    }
    for (; trace->count <= sequence; trace->count++)
        trace->items[trace->count] = interpreter_run(
            &trace->interpreter, &trace->lifted, trace->count % trace->lifted.count, trace->count);
    return trace->items[sequence];
}
