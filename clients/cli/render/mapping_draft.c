#include "render/mapping_draft.h"

#include <fnmatch.h>
#include <string.h>

#include "base/buffer.h"
#include "util/print.h"

/* libpfm's names, without the table. Of each list, the first that matches anything is used. */
static const char *const uop_events[] = {"uops_issued:any", "retired_?(u)ops", "op_retired", NULL};
static const char *const resource_events[] = {
    "uops_dispatched:port_+([0-9_])", "uops_dispatched_port:port_+([0-9_])",
    "@(fpu_pipe_assignment:total[0-9]|ls_dispatch:@(ld|store)_dispatch)", NULL};

/* Every port of an x86-64 core gets some of these. */
static const char EVERY_UNIT[] =
    "imul rax, rbx, 3; rol rcx, 3; rol rdx, 3; test r8, r9; test r8, r9; mov r10, [rsi]; "
    "mov r11, [rsi]; mov [rdi], r8; pmaddwd xmm0, xmm8; psllw xmm1, 1; pshufb xmm2, xmm8; "
    "addps xmm3, xmm8; addps xmm4, xmm8; pand xmm5, xmm8; pand xmm6, xmm8";

static bool is_x86(const struct core_design *design)
{
    return json_object_get(design->identity, "vendor");
}

/* The full names, by their last parts. */
static json_t *find_events(const json_t *events, const char *const *patterns)
{
    json_t *found = json_object(), *event;
    for (; *patterns && !json_object_size(found); patterns++) {
        size_t i;
        json_array_foreach (events, i, event) {
            const char *name = json_text(event, "event", ""), *table_end = strstr(name, "::");
            if (table_end && fnmatch(*patterns, table_end + 2, FNM_EXTMATCH) == 0)
                json_object_set_new(found, strrchr(name, ':') + 1, json_string(name));
        }
    }
    return found;
}

static void print_events(const char *uops, json_t *resources)
{
    if (uops) {
        print_line("    pmu: %.*s", (int)strcspn(uops, ":"), uops);
        print_line("    uops: %s", uops);
        puts("    uops_domain: fused");
    } else {
        puts("    # libpfm offers no event for uops. Take one from the CPU's manual, as a raw "
             "code.\n"
             "    # uops: r010e");
    }
    puts(json_object_size(resources) ? "    resources:"
                                     : "    # libpfm offers no events for ports. Give each a "
                                       "`verify` entry if you add some.\n"
                                       "    # resources: {Port0: r01a1, Port1: r02a1}");
    const char *name;
    json_t *event;
    json_object_foreach (resources, name, event)
        print_line("      %s: %s", name, json_string_value(event));
}

void print_draft_counter_set(const struct core_design *design)
{
    AUTO_JSON json_t *uops = find_events(design->events, uop_events);
    AUTO_JSON json_t *resources = find_events(design->events, resource_events);
    print_line("  %s:", design->name);
    puts("    cycles: perf::cycles\n    instructions: perf::instructions");
    print_events(json_string_value(json_object_iter_value(json_object_iter(uops))), resources);
    puts("    verify:\n      - name: one addition");
    print_line("        asm: %s", is_x86(design) ? "add rax, rbx" : "add x0, x0, x1");
    print_line("        expect: {instructions: 1%s}", json_object_size(uops) ? ", uops: 1" : "");
    if (!json_object_size(resources))
        return;
    puts("      - name: every unit");
    print_line("        asm: %s", EVERY_UNIT);
    puts("        expect:");
    const char *name;
    json_t *event;
    json_object_foreach (resources, name, event)
        print_line("          %s: [0.01, 10]", name);
}

static void print_match(const json_t *identity)
{
    static const char *const words[] = {"vendor", "core_type"};
    static const char *const numbers[] = {"family", "model", "implementer", "part"};
    puts("    match:");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (json_object_get(identity, words[i]))
            print_line("      %s: \"%s\"", words[i], json_text(identity, words[i], ""));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (json_object_get(identity, numbers[i]))
            print_line("      %s: 0x%02x", numbers[i], (unsigned)number_in(identity, numbers[i]));
}

/* The members that are numbers, as a table on one line. The caller frees it. */
static char *flow_table(json_t *object)
{
    AUTO_BUFFER struct buffer text = {0};
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (json_is_number(value))
            buffer_printf(&text, "%s%s: %.4g", text.size ? ", " : "", key,
                          json_number_value(value));
    return xasprintf("{%s}", buffer_text(&text));
}

static void print_calibration(json_t *calibration)
{
    if (!json_is_number(json_object_get(calibration, "nops_per_cycle")))
        puts("    # The core was never seen quiet, so the daemon will measure its rates later.");
    puts("    calibration:");
    const char *key;
    json_t *value;
    json_object_foreach (calibration, key, value)
        if (json_is_number(value))
            print_line("      %s: %g", key, round(100 * json_number_value(value)) / 100);
}

void print_draft_cpu(const struct core_design *design)
{
    print_line("  %s:", design->name);
    print_match(design->identity);
    print_line("    counters: %s", design->name);
    if (design->llvm_model)
        print_line("    llvm_model: %s", design->llvm_model);
    else
        puts("    # For predictions, add the nearest llvm_model, as `llc -mcpu=help` names it.");
    puts("    # For ports by timing, add `ports` with its blockers: see \"Model a new CPU\".");
    print_calibration(json_object_get(design->probe, "calibration"));
    size_t i;
    json_t *missing, *pipeline = json_object_get(design->probe, "pipeline");
    json_array_foreach (json_object_get(design->probe, "unavailable"), i, missing)
        print_line("    # %s: %s", json_text(missing, "what", ""),
                   json_text(missing, "reason", ""));
    if (!json_object_size(pipeline))
        return;
    AUTO_FREE char *sizes = flow_table(pipeline);
    puts("    # To replace these sizes, append the output of `uop probe`.");
    print_line("    <<: {pipeline: %s}", sizes);
}
