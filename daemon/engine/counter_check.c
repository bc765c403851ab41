#include "engine/counter_check.h"

#include <string.h>

#include "base/memory.h"

struct request counter_check_request(const struct verification *snippet)
{
    return (struct request){
        .assembly = snippet->assembly, .wants_uops = true, .tests_counters = true};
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

static const char *why_uncounted(const struct outcome *outcome, const char *counter)
{
    const struct note *reason = strcmp(counter, "cycles") == 0
                                    ? notes_find(&outcome->warnings, "cycle_counter_failed")
                                    : notes_find(&outcome->result.unavailable, counter);
    return reason ? reason->detail : "it could not be counted";
}

/* Noise widens the interval, so only a miss by all of it is the counter's fault. */
static enum counter_verdict judge(struct interval count, const struct expectation *expected)
{
    if (count.high < expected->low || count.low > expected->high)
        return COUNTER_WRONG;
    return count.value >= expected->low && count.value <= expected->high ? COUNTER_OK
                                                                         : COUNTER_UNSURE;
}

struct counter_check counter_check_make(const struct verification *snippet,
                                        const struct expectation *expected,
                                        const struct outcome *outcome, bool has_pmu)
{
    const char *counter = expected->counter;
    struct counter_check check = {xstrdup(counter), xstrdup(snippet->name),
                                  .verdict = COUNTER_WRONG};
    const struct interval *count = find_count(&outcome->result, counter);
    const struct note *dispute =
        strcmp(counter, "cycles") == 0 ? notes_find(&outcome->warnings, "counter_disagrees") : NULL;
    if (!outcome->succeeded || dispute) {
        check.is_counted = dispute;
        check.count = outcome->result.cycles.value;
        check.detail = xstrdup(dispute ? dispute->detail : outcome->failure.error.detail);
    } else if (!count) { /* without a PMU it is the host that fails, not the mapping */
        check.verdict = has_pmu ? COUNTER_WRONG : COUNTER_UNCOUNTED;
        check.detail = xstrdup(why_uncounted(outcome, counter));
    } else {
        check.verdict = judge(*count, expected);
        check.is_counted = true;
        check.count = count->value;
        check.detail = xasprintf("counted %.2f for `%s`, expected %g to %g", count->value,
                                 snippet->assembly, expected->low, expected->high);
    }
    return check;
}
