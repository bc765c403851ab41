#include "engine/probe_job.h"

#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"

enum {
    /* Quiet spells may be seconds apart, and last a few tenths. */
    GLANCES = 200,
    GLANCES_A_BUDGET = 20,
    GLANCE_MS = 5,
};

static void keep_warning(struct notes *kept, const struct notes *warnings, const char *code)
{
    const struct note *warning = notes_find(warnings, code);
    if (warning && !notes_find(kept, code))
        notes_add(kept, code, "%s", warning->detail);
}

static enum probe_timing time_snippet(void *context, const char *assembly, unsigned unroll,
                                      double *cycles)
{
    struct procedure_turn *turn = context;
    struct outcome *job = turn->task.outcome;
    const struct outcome *outcome = procedure_measure(
        turn, (struct request){.assembly = assembly, .syntax = SYNTAX_INTEL, .unroll = unroll});
    if (outcome && !outcome->succeeded)
        job->failure.error = outcome->failure.error;
    if (!outcome || !outcome->succeeded)
        return TIMING_STOPPED;
    keep_warning(&job->warnings, &outcome->warnings, "calibration_learnt");
    keep_warning(&job->warnings, &outcome->warnings, "shared_core");
    *cycles = outcome->result.cycles.value;
    /* A result may be noisy for the snippet's own reasons, which do not hide a step. */
    return outcome->result.doubt == DOUBT_DISTURBED || *cycles <= 0 ? TIMING_DISTURBED
                                                                    : TIMING_QUIET;
}

/* A daemon that must learn a quiet core's rate takes a shared core for quiet, until it has seen
 * better. This gives it time to. */
static bool let_daemon_learn(struct procedure_turn *turn)
{
    int pause_ms = (int)MIN(turn->task.request->budget_ms, DEFAULT_BUDGET_MS) / GLANCES_A_BUDGET;
    for (int i = 0; i < GLANCES; i++) {
        bool is_new = !procedure_is_replaying(turn);
        const struct outcome *outcome =
            procedure_measure(turn, (struct request){.assembly = "nop", .budget_ms = GLANCE_MS});
        if (!outcome || !notes_find(&outcome->warnings, "calibration_learnt"))
            return outcome;
        if (is_new)
            clock_sleep_ms(pause_ms);
    }
    return true;
}

bool probe_job_run(struct procedure_turn *turn)
{
    struct part_result *parts = turn->task.outcome->parts = xcalloc(PART_COUNT, sizeof *parts);
    struct probe_timer timer = {time_snippet, turn};
    bool sound = let_daemon_learn(turn);
    for (enum part part = 0; sound && part < PART_COUNT; part++)
        if (turn->task.request->parts & 1U << part)
            sound = probe_part(&timer, part, &parts[part]);
    return sound;
}
