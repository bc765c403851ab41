#include "engine/verify_job.h"

#include <string.h>

#include "base/memory.h"

static void add_check(struct outcome *job, const char *counter, const char *snippet,
                      enum counter_verdict verdict, const char *detail)
{
    *APPEND(job->checks, job->check_count) = (struct counter_check){
        xstrdup(counter), snippet ? xstrdup(snippet) : NULL, verdict, xstrdup(detail)};
}

static bool is_checked(const struct outcome *job, const char *counter)
{
    for (size_t i = 0; i < job->check_count; i++)
        if (strcmp(job->checks[i].counter, counter) == 0)
            return true;
    return false;
}

static const struct interval *find_count(const struct result *result, const char *counter)
{
    if (strcmp(counter, "cycles") == 0)
        return result->cycles_counted ? &result->cycles : NULL;
    for (size_t i = 0; i < result->figure_count; i++)
        if (result->figures[i].measured && strcmp(result->figures[i].name, counter) == 0)
            return &result->figures[i].interval;
    return NULL;
}

static void judge(const struct task *job, const struct verification *snippet,
                  const struct outcome *outcome, const struct expectation *expected)
{
    const char *counter = expected->counter;
    bool is_cycles = strcmp(counter, "cycles") == 0;
    const struct interval *count = find_count(&outcome->result, counter);
    const struct note *dispute =
        is_cycles ? notes_find(&outcome->warnings, "counter_disagrees") : NULL;
    if (!outcome->succeeded || dispute) {
        add_check(job->outcome, counter, snippet->name, COUNTER_WRONG,
                  dispute ? dispute->detail : outcome->failure.error.detail);
    } else if (!count) {
        const struct note *reason = is_cycles
                                        ? notes_find(&outcome->warnings, "cycle_counter_failed")
                                        : notes_find(&outcome->result.unavailable, counter);
        /* Without a PMU it is the host that fails, not the mapping. */
        add_check(job->outcome, counter, snippet->name,
                  job->measurer->worker.pmu_failure ? COUNTER_UNCOUNTED : COUNTER_WRONG,
                  reason ? reason->detail : "it could not be counted");
    } else {
        /* Noise widens the interval, so only a miss by all of it is the counter's fault. */
        bool misses = count->high < expected->low || count->low > expected->high;
        bool fits = count->value >= expected->low && count->value <= expected->high;
        AUTO_FREE char *detail = xasprintf("counted %.2f for `%s`, expected %g to %g", count->value,
                                           snippet->assembly, expected->low, expected->high);
        add_check(job->outcome, counter, snippet->name,
                  misses ? COUNTER_WRONG
                  : fits ? COUNTER_OK
                         : COUNTER_UNSURE,
                  detail);
    }
}

static bool run_snippet(struct procedure_turn *turn, const struct verification *snippet)
{
    const struct outcome *outcome = procedure_measure(
        turn, (struct request){.assembly = snippet->assembly, .wants_uops = true});
    for (size_t i = 0; outcome && i < snippet->expectation_count; i++)
        judge(&turn->task, snippet, outcome, &snippet->expectations[i]);
    return outcome;
}

/* Any code takes cycles, instructions and uops, so one more snippet covers those left out. */
static bool run_any_code(struct procedure_turn *turn)
{
    static const struct expectation bounds[] = {
        {"cycles", 0.01, 100}, {"instructions", 0.95, 1.05}, {"uops", 0.4, 2.1}};
    const struct mapping *mapping = turn->task.mapping;
    const struct counter *mapped[] = {&mapping->cycles, &mapping->instructions, &mapping->uops};
    struct expectation wanted[COUNT_OF(bounds)];
    struct verification snippet = {"any code", "nop", wanted, 0};
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        if (mapped[i]->event_count && !is_checked(turn->task.outcome, bounds[i].counter))
            wanted[snippet.expectation_count++] = bounds[i];
    return !snippet.expectation_count || run_snippet(turn, &snippet);
}

bool verify_job_run(struct procedure_turn *turn)
{
    const struct mapping *mapping = turn->task.mapping;
    struct outcome *job = turn->task.outcome;
    if (!mapping)
        return error_set(&job->failure.error, "no_mapping",
                         "no mapping matches this core; `uop mapping new` writes a starting file");
    for (size_t i = 0; i < mapping->verification_count; i++)
        if (!run_snippet(turn, &mapping->verifications[i]))
            return false;
    if (!run_any_code(turn))
        return false;
    for (size_t i = 0; i < mapping->resources.count; i++)
        if (!is_checked(job, mapping->resources.items[i].name))
            add_check(job, mapping->resources.items[i].name, NULL, COUNTER_UNCHECKED,
                      "no `verify` entry expects anything of it");
    return true;
}
