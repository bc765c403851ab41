#include "engine/run_failure.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "engine/call_failure.h"
#include "engine/call_program.h"
#include "loop/native.h"

static const char FAULT[] = "fault";
static const char FORBIDDEN[] = "forbidden_syscall";

static bool damaged(struct failure *failure)
{
    return error_set(&failure->error, FAULT,
                     "the snippet overwrote the runner's memory or ran its code, so nothing that "
                     "it reported can be used");
}

/* Finds the instruction that holds the byte at `offset`, and returns where it starts. */
static size_t instruction_around(struct code code, size_t offset, struct instruction *instruction)
{
    size_t start = 0;
    for (arch_decode(code, 0, instruction); start + instruction->length <= offset;) {
        start += instruction->length;
        arch_decode(code, start, instruction);
    }
    return start;
}

static int64_t find_kernel_entry(struct code code)
{
    struct instruction instruction;
    for (size_t offset = 0; offset < code.size; offset += instruction.length) {
        arch_decode(code, offset, &instruction);
        if (instruction.enters_kernel)
            return (int64_t)offset;
    }
    return -1;
}

static const char *cause_of(const struct report *report)
{
    if (report->kind == REPORT_MEMORY_LIMIT)
        return "it touched more than 16 MiB of memory";
    switch (report->signal) {
    case SIGILL:
        return "an illegal instruction, or one that this CPU lacks";
    case SIGFPE:
        return "a division by zero or overflow, or an unmasked floating-point exception";
    case SIGTRAP:
        return "a breakpoint or trap";
    case SIGBUS:
        return "a misaligned or impossible address";
    default:
        break;
    }
    if (report->signal_code == SI_KERNEL)
        return "a privileged instruction, or a misaligned or non-canonical address";
    if (report->address < LOWEST_MAPPED_ADDRESS)
        return "an access through a null pointer";
    return report->signal_code == SEGV_ACCERR ? "an access to protected memory, such as the code"
                                              : "an access to an address that cannot be mapped";
}

/* The branches that can lead out of some code. */
struct exits {
    size_t count;
    size_t first;
    bool first_returns;
};

static struct exits find_exits(struct code code)
{
    struct exits exits = {0};
    struct instruction instruction;
    for (size_t offset = 0; offset < code.size; offset += instruction.length) {
        struct reach reach = arch_reach(code, offset);
        arch_decode(code, offset, &instruction);
        bool is_direct = reach.flow >= FLOW_CONDITIONAL && reach.flow <= FLOW_CALL;
        bool may_leave = is_direct ? (uint64_t)reach.target > code.size
                                   : reach.flow >= FLOW_RETURN && instruction.text[0] != '.';
        if (may_leave && exits.count++ == 0)
            exits = (struct exits){1, offset, reach.flow == FLOW_RETURN};
    }
    return exits;
}

/* The kernel does not remember where a jump came from, so this names the first that can leave. */
static bool explain_stray(const struct program *program, struct failure *failure)
{
    struct exits own = find_exits(snippet_code(&program->snippet));
    struct exits of_setup = find_exits(snippet_code(&program->setup));
    struct exits exits = own.count ? own : of_setup;
    if (!exits.count)
        return error_set(&failure->error, FAULT,
                         "the snippet jumped to an address that holds no code; keep its branches "
                         "inside it");
    const struct snippet *snippet = own.count ? &program->snippet : &program->setup;
    struct instruction instruction;
    arch_decode(snippet_code(snippet), exits.first, &instruction);
    if (own.count)
        failure->offset = (int64_t)exits.first;
    return error_set_at(
        &failure->error, FAULT, snippet_line_at(snippet, exits.first),
        "%s: this%s led to an address that holds no code; %s", instruction.text,
        own.count + of_setup.count > 1 ? ", or another return or indirect branch," : "",
        exits.first_returns
            ? "a snippet has no caller, so jump to a label at its end instead, or mark a region"
            : "remove it, or first load the address of one of the snippet's labels");
}

static bool explain_instruction(const struct report *report, const struct instruction *instruction,
                                int line, struct failure *failure)
{
    if (report->signal == SIGSYS)
        return error_set_at(&failure->error, FORBIDDEN, line,
                            "%s: a snippet may make no system call, and this one tried number %d",
                            instruction->text, report->system_call);
    if (instruction->enters_kernel)
        return error_set_at(&failure->error, FORBIDDEN, line,
                            "%s: a snippet may make no system call", instruction->text);
    return error_set_at(&failure->error, FAULT, line, "%s: %s", instruction->text,
                        cause_of(report));
}

static void note_signal(const struct report *report, struct failure *failure)
{
    failure->signal = report->signal;
    failure->has_address =
        (report->signal == SIGSEGV || report->signal == SIGBUS) && report->signal_code != SI_KERNEL;
    failure->address = report->address;
}

static bool is_listed(const struct snippet *snippet, int64_t offset)
{
    for (size_t i = 0; i < snippet->part_count; i++)
        if (offset >= snippet->parts[i].span.start && offset < snippet->parts[i].span.end)
            return true;
    return false;
}

static bool explain_native(const struct report *report, const struct program *program,
                           struct code_origin origin, struct failure *failure)
{
    const struct module *module = &program->module;
    int number = flow_block_at(&program->graph, origin.offset);
    if (number == NO_BLOCK)
        return error_set(&failure->error, FAULT, "the code ran past its end");
    struct extent span = program->graph.blocks[number].span;
    struct instruction instruction;
    span.start +=
        instruction_around(module_code(module, span), origin.offset - span.start, &instruction);
    int64_t offset = (int64_t)span.start - program->native_start;
    failure->offset = is_listed(&program->snippet, offset) ? offset : -1;
    int line = module_line_at(module, span.start);
    if (origin.kind == ORIGIN_CODE) {
        note_signal(report, failure);
        return explain_instruction(report, &instruction, line, failure);
    }
    AUTO_FREE char *name = module_describe(module, span);
    return error_set_at(
        &failure->error, FAULT, line, "%s was reached, and %s; give other data", name,
        origin.kind == ORIGIN_MISSED ? "led past the loop" : "leads out of the snippet");
}

static bool explain_signal(const struct report *report, const struct plan *plan,
                           const struct program *program, struct failure *failure)
{
    if (report->signal <= 0 || report->signal > SIGSYS)
        return damaged(failure);
    if (program->call) {
        note_signal(report, failure);
        return call_failure_explain(report, program->call, cause_of(report), failure);
    }
    uint64_t address = arch_faulting_address(report->signal, report->program_counter);
    struct code_origin origin;
    if (program->native &&
        rewriter_locate(&program->native->rewriter, address - IMAGE_ADDRESS, &origin))
        return explain_native(report, program, origin, failure);
    struct location location =
        plan_locate(plan, program->snippet.bytes.size, program->setup.bytes.size, address);
    const struct snippet *snippet = location.in_setup ? &program->setup : &program->snippet;
    struct code code = snippet_code(snippet);
    bool strayed = location.offset < 0 && report->address == report->program_counter;
    /* The kernel does not remember where a `sysenter` came from. */
    int64_t offset = location.offset >= 0 ? location.offset : find_kernel_entry(code);
    struct instruction instruction = {.text = "outside the snippet"};
    size_t start = offset >= 0 ? instruction_around(code, offset, &instruction) : 0;
    if (offset >= 0 && !location.in_setup)
        failure->offset = (int64_t)start;
    note_signal(report, failure);
    failure->has_address &= !instruction.enters_kernel;
    if (offset < 0 && report->signal != SIGSYS)
        return strayed ? explain_stray(program, failure) : damaged(failure);
    return explain_instruction(report, &instruction,
                               offset >= 0 ? snippet_line_at(snippet, offset) : 0, failure);
}

static bool is_within(double value, double lowest, double highest)
{
    return value >= lowest && value <= highest;
}

static bool has_sane_unit_rates(const struct shape *shape)
{
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
        if (!is_within(shape->unit_rates[unit], 0, 1000))
            return false;
    return true;
}

static bool holds_samples(const struct pass_result *pass)
{
    const struct samples *samples = &pass->report.samples;
    const struct shape *shape = &samples->shape;
    return pass->report.kind == REPORT_SAMPLES && is_within(samples->count, 1, MAX_ROUNDS) &&
           pass->report_size == offsetof(struct report, samples) + samples_size(samples) &&
           shape->copies && shape->trips && shape->add_trips > 1 && shape->multiply_trips &&
           shape->canary_trips && shape->event_count == pass->events.count &&
           is_within(shape->nops_per_cycle, 0.01, 1000) && has_sane_unit_rates(shape) &&
           is_within(shape->multiply_latency, 0.01, 1000) && samples->rounds_run < INT32_MAX;
}

static bool holds_counts(const struct pass_result *pass)
{
    return pass->report.kind == REPORT_COUNTS && pass->report_size == COUNTS_REPORT_SIZE &&
           pass->report.counts.repeats > 0;
}

static bool holds_what_was_planned(const struct plan *plan, const struct pass_result *pass)
{
    if (plan->call.mode == CALL_INSPECT)
        return pass->report.kind == REPORT_INSPECTION &&
               pass->report_size == INSPECTION_REPORT_SIZE;
    return (plan->counter_count ? holds_counts : holds_samples)(pass);
}

static bool explain_death(int status, struct failure *failure)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return error_set(&failure->error, "internal_error",
                         "the runner was killed from outside, perhaps for want of memory");
    failure->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (failure->signal == SIGSYS)
        return error_set(&failure->error, FORBIDDEN, "a snippet may make no system call");
    return damaged(failure);
}

static bool check_reply(const struct work_reply *reply, unsigned budget_ms, struct failure *failure)
{
    struct error *error = &failure->error;
    switch (reply->outcome) {
    case WORK_REPORTED:
        return reply->pass_count > 0 || damaged(failure);
    case WORK_TIMED_OUT:
        return error_set(
            error, "timeout",
            "the snippet did not finish within %u ms; if it does end, raise `budget_ms`",
            budget_ms);
    case WORK_RUNNER_DIED:
        return explain_death(reply->detail, failure);
    case WORK_UNCONFINED:
        return error_set(
            error, "confinement_unavailable",
            "the runner could not confine itself with seccomp (%s), so nothing was run",
            strerror(reply->detail));
    case WORK_CORE_BUSY:
        return error_set(error, "core_busy", "another process held the core's lock for %d seconds",
                         CORE_WAIT_SECONDS);
    default:
        return error_set(error, "internal_error", "cannot start a runner: %s",
                         strerror(reply->detail));
    }
}

bool run_failure_check(const struct work_result *work, const struct plan *plan, unsigned budget_ms,
                       const struct program *program, struct failure *failure)
{
    if (!check_reply(&work->reply, budget_ms, failure))
        return false;
    for (uint32_t i = 0; i < work->reply.pass_count; i++) {
        const struct report *report = &work->passes[i].report;
        if (report->kind == REPORT_SIGNAL || report->kind == REPORT_MEMORY_LIMIT)
            return explain_signal(report, plan, program, failure);
        if (report->kind == REPORT_UNMAPPED)
            return error_set(&failure->error, "cannot_map",
                             "nothing could be mapped at 0x%llx: the address is taken or below "
                             "vm.mmap_min_addr, or memory is short",
                             (unsigned long long)report->address);
        if (report->kind == REPORT_UNDEFINED && program->call)
            return function_refuse_unknown(&program->call->executable,
                                           program->call->arguments.call->function,
                                           &failure->error);
        if (!holds_what_was_planned(plan, &work->passes[i]))
            return damaged(failure);
    }
    return true;
}
