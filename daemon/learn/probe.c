/* Two slow operations overlap while everything from the first to the second fits a queue. One
 * filler more, and the second waits for the first to retire, which nearly doubles the time.
 *
 * The slow operations are chains of square roots. Cache misses would do, but on a shared host their
 * latency varies by half the step from one process to the next, and no reading is ever trusted. */
#include "learn/probe.h"

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

enum {
    /* About 300 cycles: twice what any core needs to fill its reorder buffer. */
    CHAIN_LENGTH = 16,
    MOST_NOISY_TRIES = 30,
    /* A sibling that is awake halves the queues, even if it takes too few slots to be noticed. */
    CONTROL_TRIES = 16,
    /* The slowest counts, since the difference of two loops can come out faster than either. */
    WIDTH_READINGS = 4,
};

/* The double just under 1 is its own root, and no divider takes a short cut with it. */
#define SLOW_DOUBLE "3fefffffffffffff"
/* No loop quite sustains the width, so a rate counts as the next whole number from this far up. */
static const double WIDTH_MARGIN = 0.15;
/* A core may keep a few entries back, or hand them out by the row. */
static const double HIDDEN_SHARE = 0.02;
/* How far beyond the step a control must get. */
static const double CONTROL_REACH = 1.1;

const char *const part_names[] = {"width", "reorder_buffer", "load_queue", "store_queue", NULL};

/* Fillers alternate between integer and vector registers, so that neither kind runs out first. None
 * is a NOP, which some cores fuse with its neighbour. */
static const char *const zeroing[] = {"xor ecx, ecx", "xorps xmm2, xmm2"};

static const struct probed_queue queues[PART_COUNT] = {
    [PART_REORDER_BUFFER] = {zeroing, NULL, .offset = +1},
    [PART_LOAD_QUEUE] = {(const char *const[]){"mov ecx, [rsi]", "movups xmm2, [rsi + 64]"},
                         (const char *const[]){"lea ecx, [rsi + rdi]", "pshufd xmm2, xmm3, 0"},
                         .offset = -1},
    /* To two cache lines, since some cores merge neighbouring stores to one. */
    [PART_STORE_QUEUE] = {(const char *const[]){"mov [rsi], edi", "mov [rsi + 64], edi"}, zeroing,
                          .offset = -1},
};

static const char *const width_mixes[] = {
    "xor ecx, ecx; xorps xmm2, xmm2",
    "mov ecx, edi; movaps xmm2, xmm3",
    "cmp esi, edi; xorps xmm2, xmm2; mov ecx, [rsi]; xor edx, edx",
};

struct probe {
    const struct probe_timer *timer;
    unsigned noisy_tries;
    bool is_stopped;
};

/* False if the timer stopped, or the core was not quiet often enough. */
static bool time_quietly(struct probe *probe, const char *assembly, unsigned unroll, double *cycles)
{
    for (; probe->noisy_tries < MOST_NOISY_TRIES; probe->noisy_tries++) {
        enum probe_timing timing =
            probe->timer->time(probe->timer->context, assembly, unroll, cycles);
        probe->is_stopped = timing == TIMING_STOPPED;
        if (timing != TIMING_DISTURBED)
            return timing == TIMING_QUIET;
    }
    return false;
}

static bool time_fillers(struct probe *probe, const char *lead, const char *const *fillers,
                         unsigned count, double *cycles)
{
    AUTO_BUFFER struct buffer text = {0};
    for (int i = 0; i < 2; i++)
        buffer_printf(&text, "# LLVM-EXEGESIS-DEFREG XMM%d " SLOW_DOUBLE "\n", i);
    buffer_printf(&text, ".rept %d; sqrtsd xmm0, xmm0; .endr\n%s\n", CHAIN_LENGTH,
                  lead ? lead : "");
    buffer_printf(&text, ".rept %u; %s; %s; .endr\n%s\n", count / 2, fillers[0], fillers[1],
                  count % 2 ? fillers[0] : "");
    buffer_printf(&text, ".rept %d; sqrtsd xmm1, xmm1; .endr\nlfence\n", CHAIN_LENGTH);
    return time_quietly(probe, text.data, 1, cycles);
}

static enum part_verdict probe_width(struct probe *probe, struct part_result *result)
{
    for (size_t i = 0; i < COUNT_OF(width_mixes); i++) {
        double cycles, slowest = 0, instructions = 1;
        for (const char *at = width_mixes[i]; *at; at++)
            instructions += *at == ';';
        for (int reading = 0; reading < WIDTH_READINGS; reading++) {
            if (!time_quietly(probe, width_mixes[i], 0, &cycles))
                return PART_SELDOM_QUIET;
            slowest = fmax(slowest, cycles);
        }
        result->sustained = fmax(result->sustained, instructions / slowest);
    }
    result->size = result->high = (int)fmax(1, ceil(result->sustained - WIDTH_MARGIN));
    result->low = (int)floor(result->sustained + WIDTH_MARGIN);
    return PART_FOUND;
}

/* The step is the queue's own only if other fillers get past it. */
static enum part_verdict run_control(struct probe *probe, const struct probed_queue *queue,
                                     const struct step *step)
{
    for (int i = 0; i < CONTROL_TRIES; i++) {
        double cycles;
        if (!time_fillers(probe, queue->lead, queue->controls,
                          (unsigned)(CONTROL_REACH * step->top), &cycles))
            return PART_SELDOM_QUIET;
        if (cycles < (step->before + step->after) / 2)
            return PART_FOUND;
    }
    return PART_HIDDEN;
}

static enum part_verdict find_size(struct probe *probe, const struct probed_queue *queue,
                                   struct part_result *result)
{
    struct curve *curve = &result->curve;
    double cycles;
    for (unsigned fillers; (fillers = curve_next(curve)); curve_add(curve, fillers, cycles))
        if (!time_fillers(probe, queue->lead, queue->fillers, fillers, &cycles))
            return PART_SELDOM_QUIET;
    struct step step;
    if (!curve_step(curve, &step))
        return PART_NO_STEP;
    result->step = step;
    result->size = (int)step.top + queue->offset;
    result->low = (int)step.foot;
    result->high = (int)ceil(result->size * (1 + HIDDEN_SHARE));
    return queue->controls ? run_control(probe, queue, &step) : PART_FOUND;
}

bool probe_part(const struct probe_timer *timer, enum part part, struct part_result *result)
{
    struct probe probe = {.timer = timer};
    memset(result, 0, sizeof *result);
    result->verdict =
        part == PART_WIDTH ? probe_width(&probe, result) : find_size(&probe, &queues[part], result);
    return !probe.is_stopped;
}

bool probe_queue(const struct probe_timer *timer, const struct probed_queue *queue,
                 struct part_result *result)
{
    struct probe probe = {.timer = timer};
    memset(result, 0, sizeof *result);
    result->verdict = find_size(&probe, queue, result);
    return !probe.is_stopped;
}
