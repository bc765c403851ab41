#include "engine/call_findings.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "call/hottest_loop.h"
#include "engine/call_program.h"
#include "snippet/symbol_name.h"

enum {
    MOST_LISTED_BYTES = 4096
};

/* Of a call's time: what fresh data must seem to add, before that is measured. */
static const double NOTABLE_PENALTY = 0.02;

char *call_name_code(const struct call_program *call, uint64_t address,
                     const char host_symbol[SYMBOL_BYTES])
{
    const char *own = function_around(&call->executable, address).name;
    AUTO_FREE char *symbol = own ? xstrdup(own) : xstrndup(host_symbol, SYMBOL_BYTES);
    char *name = symbol_demangle(*symbol ? symbol : "code without a name");
    text_make_printable(name);
    return name;
}

int call_line_at(struct call_program *call, uint64_t address)
{
    return call->is_assembly ? function_assembly_line(&call->executable, address)
                             : debug_info_line(&call->debug_info, address);
}

static struct listing list_code(struct call_program *call, struct code code, uint64_t address)
{
    struct listing listing = {0};
    struct instruction decoded;
    for (size_t offset = 0; offset < code.size; offset += decoded.length) {
        arch_decode(code, offset, &decoded);
        struct listed_instruction listed = {(int64_t)offset, .length = decoded.length, decoded.text,
                                            call_line_at(call, address + offset), NAN};
        memcpy(listed.bytes, code.bytes + offset, MIN(decoded.length, code.size - offset));
        listing_add(&listing, &listed);
    }
    return listing;
}

static struct code list_function(struct call_program *call, uint64_t address)
{
    struct function_symbol symbol = function_around(&call->executable, address);
    if (symbol.address != address || symbol.size > MOST_LISTED_BYTES)
        return (struct code){0};
    struct code code = executable_bytes(&call->executable, address, symbol.size);
    call->listing = list_code(call, code, address);
    return code;
}

static struct code list_hottest_loop(struct call_program *call,
                                     const struct call_inspection *inspection)
{
    struct code window = {inspection->window,
                          .size = MIN(inspection->window_size, CODE_WINDOW_BYTES)};
    size_t count = MIN(inspection->sample_count, MAX_PROFILE_SAMPLES);
    uint64_t offsets[MAX_PROFILE_SAMPLES];
    for (size_t i = 0; i < count; i++)
        offsets[i] = inspection->samples[i] - inspection->window_address;
    struct hottest_loop loop = hottest_loop_find(window, offsets, count);
    if (!loop.span.end)
        return (struct code){0};
    uint64_t address = inspection->window_address + loop.span.start;
    struct code code = {window.bytes + loop.span.start, .size = loop.span.end - loop.span.start};
    call->loop = list_code(call, code, address);
    call->loop_function = call_name_code(call, address, inspection->window_symbol);
    call->loop_share = loop.share;
    return code;
}

static bool take_buffers(struct program *program, const struct call_inspection *inspection,
                         struct error *error)
{
    struct call_program *call = program->call;
    for (unsigned region = 0; region < program->requested.region_count; region++) {
        unsigned index = call_value_of_region(&call->arguments, region);
        const struct call_value *value = &call->arguments.call->values[index];
        if (inspection->overrun >> region & 1)
            return error_set(
                error, "fault",
                "%.200s wrote past the end of argument %u, %.80s, which has %llu bytes", call->name,
                value->argument, value->text,
                (unsigned long long)call->arguments.values[index].size);
        call->is_written[index] = inspection->written >> region & 1;
        call->has_written |= call->is_written[index];
        call->hashes[index] = inspection->hashes[region];
    }
    call->plan.renewed_regions =
        inspection->renewed & ((1U << program->requested.region_count) - 1);
    return true;
}

bool call_findings_take(struct program *program, const struct call_inspection *inspection,
                        struct notes *warnings, struct error *error)
{
    struct call_program *call = program->call;
    if (!take_buffers(program, inspection, error))
        return false;
    call->result = inspection->result;
    call->rough_seconds = inspection->least_seconds;
    /* Only what a function did to its data can make them slower than fresh ones. */
    double penalty = call->has_written ? fabs(inspection->penalty) : inspection->penalty;
    call->needs_fresh_data = call->plan.renewed_regions &&
                             penalty > NOTABLE_PENALTY * inspection->stale &&
                             penalty > inspection->penalty_margin;
    call->seems_faster_on_fresh_data = inspection->penalty < 0;
    if (call->has_written && !call->plan.copy_bytes)
        notes_add(warnings, "data_not_renewed",
                  "the buffers are too large to be filled anew, so each call gets what the last "
                  "one wrote");
    struct code function = list_function(call, inspection->function);
    struct code loop = list_hottest_loop(call, inspection);
    /* It decides which canaries run. */
    struct initial_state state;
    arch_choose_state(loop.size ? loop : function, (struct code){0}, &state);
    program->state.instruction_count = 1;
    program->state.vector_used = state.vector_used;
    program->state.vector_bytes = state.vector_bytes;
    return true;
}
