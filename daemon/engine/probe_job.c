#include "engine/probe_job.h"

#include "base/memory.h"
#include "engine/calibration.h"

enum {
    /* Quiet spells may be seconds apart. This is ten seconds, unless the budget is short. */
    CALIBRATING_MEASUREMENTS = 40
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
    keep_warning(&job->warnings, &outcome->warnings, "uncalibrated");
    keep_warning(&job->warnings, &outcome->warnings, "shared_core");
    *cycles = outcome->result.cycles.value;
    /* A result may be noisy for the snippet's own reasons, which do not hide a step. */
    return outcome->result.doubt == DOUBT_DISTURBED || *cycles <= 0 ? TIMING_DISTURBED
                                                                    : TIMING_QUIET;
}

/* Each measurement first calibrates for a while, if the rates are not believed. */
static bool await_calibration(struct procedure_turn *turn)
{
    for (int i = 0; i < CALIBRATING_MEASUREMENTS; i++) {
        const struct outcome *outcome =
            procedure_measure(turn, (struct request){.assembly = "nop"});
        if (!outcome || outcome->is_calibrated)
            return outcome;
    }
    return true;
}

bool probe_job_run(struct procedure_turn *turn)
{
    struct part_result *parts = turn->task.outcome->parts = xcalloc(PART_COUNT, sizeof *parts);
    struct probe_timer timer = {time_snippet, turn};
    bool sound = await_calibration(turn);
    for (enum part part = 0; sound && part < PART_COUNT; part++)
        if (turn->task.request->parts & 1U << part)
            sound = probe_part(&timer, part, &parts[part]);
    turn->task.outcome->calibration = calibration_believed(turn->task.measurer, turn->task.mapping);
    return sound;
}
