/* Two slow operations overlap while everything from the first to the second fits a queue. One
 * filler more, and the second waits for the first to retire, which nearly doubles the time.
 *
 * The slow operations are chains of square roots. Cache misses would do, but on a shared host their
 * latency varies by half the step from one process to the next, and no reading is ever trusted. */
#include "probe/parts.h"

#include <string.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/memory.h"
#include "probe/step.h"
#include "util/print.h"

enum {
    /* About 300 cycles: twice what any core needs to fill its reorder buffer. */
    CHAIN_LENGTH = 16,
    MOST_NOISY_TRIES = 30,
    /* A sibling that is awake halves the queues, even if it takes too few slots to be noticed. */
    CONTROL_TRIES = 16,
    /* Quiet spells may be seconds apart, and last a few tenths. */
    GLANCES = 200,
    GLANCES_A_BUDGET = 20,
    GLANCE_MS = 5,
};

/* The double just under 1 is its own root, and no divider takes a short cut with it. */
#define SLOW_DOUBLE "0x3fefffffffffffff"
/* No loop quite sustains the width, so a rate counts as the next whole number from this far up. */
static const double WIDTH_MARGIN = 0.15;
/* A core may keep a few entries back, or hand them out by the row. */
static const double HIDDEN_SHARE = 0.02;
/* How far beyond the step a control must get. */
static const double CONTROL_REACH = 1.1;

const char *const part_names[PART_COUNT] = {"width", "reorder_buffer", "load_queue", "store_queue"};

/* Fillers alternate between integer and vector registers, so that neither kind runs out first. None
 * is a NOP, which some cores fuse with its neighbour. */
static const char *const zeroing[] = {"xor ecx, ecx", "xorps xmm2, xmm2"};

static const struct queue {
    const char *const *fillers;
    /* Fillers that take the same registers, but no place in this queue; or NULL. */
    const char *const *controls;
    /* From the fewest fillers that stall to the queue's size. The reorder buffer then holds the
     * last root as well, and the others are one short. */
    int offset;
} queues[PART_COUNT] = {
    [1] = {zeroing, NULL, +1},
    [2] = {(const char *const[]){"mov ecx, [rsi]", "movups xmm2, [rsi + 64]"},
           (const char *const[]){"lea ecx, [rsi + rdi]", "pshufd xmm2, xmm3, 0"}, -1},
    /* To two cache lines, since some cores merge neighbouring stores to one. */
    [3] = {(const char *const[]){"mov [rsi], edi", "mov [rsi + 64], edi"}, zeroing, -1},
};

static const char *const width_mixes[] = {
    "xor ecx, ecx; xorps xmm2, xmm2",
    "mov ecx, edi; movaps xmm2, xmm3",
    "cmp esi, edi; xorps xmm2, xmm2; mov ecx, [rsi]; xor edx, edx",
};

static const json_t *find_warning(const json_t *warnings, const char *code)
{
    size_t i;
    json_t *warning;
    json_array_foreach (warnings, i, warning) {
        if (strcmp(json_text(warning, "code", ""), code) == 0)
            return warning;
    }
    return NULL;
}

/* A result may be noisy for the snippet's own reasons, which do not hide a step. */
static bool had_quiet_core(const json_t *result)
{
    const json_t *warnings = json_object_get(result, "warnings");
    return !find_warning(warnings, "core_disturbed") && !find_warning(warnings, "too_few_samples");
}

static void note_conditions(struct probe *probe, const json_t *result)
{
    static const char *const lasting[] = {"calibration_learnt", "shared_core"};
    json_t *kept = json_object_get(probe->report, "warnings");
    for (size_t i = 0; i < COUNT_OF(lasting); i++) {
        const json_t *warning = find_warning(json_object_get(result, "warnings"), lasting[i]);
        if (warning && !find_warning(kept, lasting[i]))
            json_array_append(kept, (json_t *)warning);
    }
    json_object_set(probe->report, "host", json_object_get(result, "host"));
}

/* The fields go over those of every measurement. NULL after setting the status. */
static json_t *measure(struct probe *probe, json_t *fields)
{
    AUTO_JSON json_t *request = json_copy(probe->request);
    json_object_update(request, fields);
    AUTO_JSON json_t *job = client_measure(probe->client, request);
    json_t *result = json_object_get(job, "result");
    if (result)
        return json_incref(result);
    if (job)
        log_error("a measurement failed: %s",
                  json_text(json_object_get(job, "error"), "detail", "it was cancelled"));
    probe->status = job ? EXIT_JOB_FAILED : EXIT_NO_DAEMON;
    return NULL;
}

void probe_let_daemon_learn(struct probe *probe)
{
    AUTO_JSON json_t *glance = json_pack("{ss}", "asm", "nop");
    int64_t budget_ms = json_integer_value(json_object_get(probe->request, "budget_ms"));
    struct timespec pause = clock_timespec(budget_ms * NS_PER_MS / GLANCES_A_BUDGET);
    for (int i = 0; i < GLANCES; i++) {
        AUTO_JSON json_t *result = measure(probe, glance);
        if (!find_warning(json_object_get(result, "warnings"), "calibration_learnt"))
            return;
        if (i == 0)
            log_info("no mapping gives this core's NOP rate; watching it for a quiet spell");
        /* Only now, so that a bad budget was refused before any pause. */
        json_object_set_new(glance, "budget_ms", json_integer(GLANCE_MS));
        nanosleep(&pause, NULL);
    }
}

/* Takes the fields over. False if a job failed, or the core was not quiet often enough. */
static bool time_quietly(struct probe *probe, json_t *taken, double *cycles)
{
    AUTO_JSON json_t *fields = taken;
    for (; probe->noisy_tries < MOST_NOISY_TRIES; probe->noisy_tries++) {
        AUTO_JSON json_t *result = measure(probe, fields);
        if (!result)
            return false;
        note_conditions(probe, result);
        *cycles = number_in(json_object_get(result, "cycles"), "value");
        if (had_quiet_core(result) && *cycles > 0)
            return true;
    }
    return false;
}

static bool time_fillers(struct probe *probe, const char *const *fillers, unsigned count,
                         double *cycles)
{
    AUTO_BUFFER struct buffer text = {0};
    buffer_printf(&text, ".rept %d; sqrtsd xmm0, xmm0; .endr\n", CHAIN_LENGTH);
    buffer_printf(&text, ".rept %u; %s; %s; .endr\n%s\n", count / 2, fillers[0], fillers[1],
                  count % 2 ? fillers[0] : "");
    buffer_printf(&text, ".rept %d; sqrtsd xmm1, xmm1; .endr\nlfence\n", CHAIN_LENGTH);
    return time_quietly(probe,
                        json_pack("{ss si s{ss ss}}", "asm", text.data, "unroll", 1, "registers",
                                  "xmm0", SLOW_DOUBLE, "xmm1", SLOW_DOUBLE),
                        cycles);
}

static void give_up(struct probe *probe, const char *name, const char *reason)
{
    json_array_append_new(json_object_get(probe->report, "unavailable"),
                          json_pack("{ss ss}", "what", name, "reason", reason));
}

static void give_up_for_noise(struct probe *probe, const char *name)
{
    give_up(probe, name,
            "no clear step was seen, as the core was seldom quiet, and a busy SMT sibling takes "
            "half of it; try again, or raise --budget-ms");
}

static json_t *set_figure(struct probe *probe, const char *name, int value, int low, int high)
{
    json_t *figure =
        json_pack("{si si si ss}", "value", value, "low", low, "high", high, "source", "timer");
    json_object_set_new(probe->report, name, figure);
    json_object_set_new(json_object_get(probe->report, "pipeline"), name, json_integer(value));
    return figure;
}

static void probe_width(struct probe *probe, const char *name)
{
    double best = 0;
    for (size_t i = 0; i < COUNT_OF(width_mixes); i++) {
        double cycles, instructions = 1;
        for (const char *at = width_mixes[i]; *at; at++)
            instructions += *at == ';';
        if (!time_quietly(probe, json_pack("{ss}", "asm", width_mixes[i]), &cycles)) {
            give_up(probe, name, "the core was seldom quiet; try again, or raise --budget-ms");
            return;
        }
        best = fmax(best, instructions / cycles);
    }
    int width = (int)fmax(1, ceil(best - WIDTH_MARGIN));
    json_t *figure = set_figure(probe, name, width, (int)floor(best + WIDTH_MARGIN), width);
    json_object_set_new(figure, "sustained", json_figure(best));
}

static bool trace_curve(struct probe *probe, const struct queue *queue, struct curve *curve)
{
    double cycles;
    for (unsigned fillers; (fillers = curve_next(curve)); curve_add(curve, fillers, cycles))
        if (!time_fillers(probe, queue->fillers, fillers, &cycles))
            return false;
    return true;
}

static json_t *curve_view(const struct curve *curve)
{
    json_t *points = json_array();
    for (const struct point *point = curve->points; point < curve->points + curve->count; point++)
        json_array_append_new(
            points, json_pack("[io]", (int)point->fillers, json_figure(point_cycles(point))));
    return json_pack("{so sn}", "points", points, "step");
}

/* The step is the queue's own only if other fillers get past it. */
static bool passes_control(struct probe *probe, const char *name, const struct queue *queue,
                           const struct step *step)
{
    for (int i = 0; i < CONTROL_TRIES; i++) {
        double cycles;
        if (!time_fillers(probe, queue->controls, (unsigned)(CONTROL_REACH * step->top), &cycles)) {
            give_up_for_noise(probe, name);
            return false;
        }
        if (cycles < (step->before + step->after) / 2)
            return true;
    }
    AUTO_FREE char *reason =
        xasprintf("no clear step was seen of its own: %u fillers fit, and then the registers or "
                  "the reorder buffer run out",
                  step->foot);
    give_up(probe, name, reason);
    return false;
}

static void probe_queue(struct probe *probe, const char *name, const struct queue *queue)
{
    struct curve curve = {0};
    struct step step;
    bool is_traced = trace_curve(probe, queue, &curve);
    json_t *view = curve_view(&curve);
    json_object_set_new(json_object_get(probe->report, "curves"), name, view);
    if (!is_traced) {
        give_up_for_noise(probe, name);
        return;
    }
    if (!curve_step(&curve, &step)) {
        give_up(probe, name, "no clear step was seen");
        return;
    }
    json_object_set_new(view, "step", json_pack("[ii]", (int)step.foot, (int)step.top));
    int size = (int)step.top + queue->offset;
    if (!queue->controls || passes_control(probe, name, queue, &step))
        set_figure(probe, name, size, (int)step.foot, (int)ceil(size * (1 + HIDDEN_SHARE)));
}

void probe_part(struct probe *probe, size_t part)
{
    probe->noisy_tries = 0;
    json_object_set_new(probe->report, part_names[part], json_null());
    if (queues[part].fillers)
        probe_queue(probe, part_names[part], &queues[part]);
    else
        probe_width(probe, part_names[part]);
}
