/* The width and the sizes of the queues, by the probe's experiments. */
#include <math.h>

#include "base/memory.h"
#include "learn/learner.h"
#include "learn/probe.h"

/* A queue that seems this near to the reorder buffer's size is that buffer. */
static const double NEAR_REORDER_BUFFER = 0.94;
/* Two schedulers are apart if a mix fills this much more than the larger does. */
static const double ADDS_UP = 1.2;

struct probe_context {
    struct learner *learner;
    unsigned readings;
};

static enum probe_timing time_text(void *context, const char *assembly, unsigned unroll,
                                   double *cycles)
{
    struct probe_context *probe = context;
    AUTO_EXPERIMENT struct experiment experiment;
    if (!learner_assemble(probe->learner, assembly, &experiment))
        return TIMING_STOPPED;
    experiment.unroll = unroll;
    *cycles = learner_time(probe->learner, &experiment, probe->readings++);
    return probe->learner->is_stopped ? TIMING_STOPPED
           : isnan(*cycles)           ? TIMING_DISTURBED
                                      : TIMING_QUIET;
}

static double time_line(struct learner *learner, const char *text)
{
    AUTO_EXPERIMENT struct experiment experiment;
    return learner_assemble(learner, text, &experiment) ? learner_time_well(learner, &experiment)
                                                        : NAN;
}

/* Zeroing idioms make the better fillers, since some cores fuse a NOP with its neighbour. */
void learn_width(struct learner *learner)
{
    struct probe_context context = {.learner = learner};
    AUTO_FREE struct part_result *part = xcalloc(1, sizeof *part);
    learner_report(learner, "width", 0, 1);
    if (!probe_part(&(struct probe_timer){time_text, &context}, PART_WIDTH, part))
        return;
    double *parameters = learner->model->parameters, latency = time_line(learner, "mov rax, [rax]");
    if (!learner->is_stopped && (part->verdict != PART_FOUND || isnan(latency))) {
        learner->is_stopped = true;
        error_set(learner->error, "learning_failed", "the core's width could not be timed");
    }
    parameters[RENAME_WIDTH] = fmin(part->size, parameter_descriptions[RENAME_WIDTH].most);
    parameters[TAKEN_BRANCH_CYCLES] = 1; /* unless its own experiments show otherwise */
    parameters[LOAD_LATENCY] = fmin(round(latency), parameter_descriptions[LOAD_LATENCY].most);
    learner->fills_with_nops = time_line(learner, "xor ecx, ecx") * part->size > 1.1;
    learner->executes_stack_copies =
        time_line(learner, "mov rcx, rsp") > 1.1 * time_line(learner, "mov rcx, rdi");
    learner->slot_cycles = 1 / fmin(part->size, fmax(part->sustained, 0.97 * part->size));
}

static double size_found(struct learner *learner, enum model_parameter parameter,
                         const struct part_result *part)
{
    double buffer = learner->model->parameters[REORDER_BUFFER];
    if (part->verdict == PART_SELDOM_QUIET)
        learner->model->uncertain |= 1ULL << parameter;
    bool is_own =
        part->verdict == PART_FOUND && (!buffer || part->size < NEAR_REORDER_BUFFER * buffer);
    return is_own ? part->size : 0;
}

static double probe_size(struct learner *learner, enum model_parameter parameter, const char *first,
                         const char *second)
{
    struct probe_context context = {.learner = learner};
    AUTO_FREE struct part_result *part = xcalloc(1, sizeof *part);
    /* A filler that reads rax or xmm0 waits for the slow operations. */
    struct probed_queue queue = {(const char *const[]){first, second}, .offset = -1,
                                 .lead = "movq rax, xmm0"};
    probe_queue(&(struct probe_timer){time_text, &context}, &queue, part);
    return size_found(learner, parameter, part);
}

static void learn_schedulers(struct learner *learner)
{
    static const char integer[] = "test rax, rdi", vector[] = "pshufd xmm2, xmm0, 0";
    double *parameters = learner->model->parameters;
    parameters[SCHEDULER] = probe_size(learner, SCHEDULER, integer, integer);
    double vectors = probe_size(learner, VECTOR_SCHEDULER, vector, vector);
    double both = probe_size(learner, VECTOR_SCHEDULER, integer, vector);
    if (!both || both > ADDS_UP * fmin(parameters[SCHEDULER], vectors))
        parameters[VECTOR_SCHEDULER] = vectors;
}

void learn_sizes(struct learner *learner)
{
    static const enum model_parameter probed[PART_COUNT] = {[PART_REORDER_BUFFER] = REORDER_BUFFER,
                                                            [PART_LOAD_QUEUE] = LOAD_QUEUE,
                                                            [PART_STORE_QUEUE] = STORE_QUEUE};
    static const char integer[] = "lea ecx, [rsi + rdi]", vector[] = "pshufd xmm2, xmm3, 0";
    double *parameters = learner->model->parameters;
    for (enum part part = PART_REORDER_BUFFER; part < PART_COUNT; part++) {
        struct probe_context context = {.learner = learner};
        AUTO_FREE struct part_result *result = xcalloc(1, sizeof *result);
        learner_report(learner, "sizes", part, PART_COUNT + 2);
        probe_part(&(struct probe_timer){time_text, &context}, part, result);
        parameters[probed[part]] = size_found(learner, probed[part], result);
    }
    learner_report(learner, "sizes", PART_COUNT, PART_COUNT + 2);
    learn_schedulers(learner);
    learner_report(learner, "sizes", PART_COUNT + 1, PART_COUNT + 2);
    parameters[INTEGER_REGISTERS] = probe_size(learner, INTEGER_REGISTERS, integer, integer);
    parameters[VECTOR_REGISTERS] = probe_size(learner, VECTOR_REGISTERS, vector, vector);
}
