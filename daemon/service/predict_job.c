#include "service/predict_job.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "engine/compiled_module.h"
#include "predict/caveats.h"
#include "predict/foreign.h"
#include "predict/form_prediction.h"
#include "predict/simulator.h"
#include "predict/trace.h"
#include "service/submit.h"
#include "views/difference_view.h"
#include "views/limit_view.h"
#include "views/outcome_view.h"
#include "views/prediction_view.h"
#include "views/program_view.h"

static enum form_figure form_figure_of(const struct request *request)
{
    if (request->predict == PREDICT_ONLY && !request->has_mode)
        return FORM_LATENCY_IF_ANY;
    return request_wants_latency(request) ? FORM_LATENCY : FORM_THROUGHPUT;
}

/* A loop with only the branch that closes it has only one path. */
static bool has_one_branch(const struct listing *loop)
{
    unsigned count = 0;
    for (size_t i = 0; i < loop->count; i++)
        count += arch_reach((struct code){loop->items[i].bytes, .size = loop->items[i].length}, 0)
                     .flow >= FLOW_CONDITIONAL;
    return count == 1;
}

static void read_measured_code(struct predict_job *job, struct listing *code)
{
    const struct listing *listing = &job->measurement.listing;
    if (job->measurement.is_call && !listing->count)
        error_set(&job->error, "no_loop",
                  "no loop takes much of this call's time, and the model explains only loops");
    job->is_traced =
        !job->measurement.is_call && trace_is_needed(listing, job->measurement.ran_natively);
    if (job->is_traced)
        trace_from_listing(listing, job->scenario.engine == ENGINE_UOPD, code, &job->warnings,
                           &job->error);
    for (size_t i = 0; !job->is_traced && i < listing->count; i++)
        listing_add(code, &listing->items[i]);
    job->is_traced |= job->measurement.is_call && has_one_branch(listing);
}

static void read_foreign_code(struct predict_job *job, struct llvm *llvm, struct block *block)
{
    const struct request *request = &job->request;
    notes_add(&job->warnings, "foreign_code",
              "code for another architecture is taken as written: no loop is picked out of it");
    struct foreign_code code = {job->scenario.mapping->name,
                                job->scenario.architecture,
                                request->assembly,
                                request->syntax,
                                request->region,
                                &request->machine_code};
    foreign_read(llvm, &code, block, &job->error);
}

/* A measurement's own program is gone, so its state comes from the request alone. */
static void describe_start(struct predict_job *job, struct block_start *start)
{
    const struct request *request = &job->request;
    const struct program *program = &job->program;
    const struct stored_measurement *measured = &job->measurement;
    bool is_copied =
        request->repetition != REPETITION_UNSTATED && request->repetition != REPETITION_NATIVE;
    *start = (struct block_start){
        .setup = snippet_code(&program->setup),
        .fixups = program->snippet.fixups,
        .fixup_count = program->snippet.fixup_count,
        .is_loop = measured->view ? measured->ran_natively || measured->is_call
                                  : program->snippet.is_loop_body && !is_copied && !request->unroll,
        .is_straight = request->repetition == REPETITION_DUPLICATE,
        .has_fixed_copies = request->unroll,
        .unroll = request->unroll};
    if (!measured->is_call)
        requested_state_merge(&start->requested,
                              measured->view ? &request->requested : &program->requested,
                              "invalid_code", &job->error);
}

static void plan_snippet(struct predict_job *job, const struct shared_context *shared,
                         struct llvm *llvm, const char *user)
{
    struct requester requester = {sha256_prefix_of_text(user), llvm->interrupt};
    struct block *block = block_new(&job->scenario, &(struct listing){0});
    if (job->measurement.view)
        read_measured_code(job, &block->listing);
    else if (job->scenario.architecture != ARCH_NATIVE)
        read_foreign_code(job, llvm, block);
    else if (compiled_module_build(&job->program.module, shared, &job->request, requester,
                                   &job->warnings, &job->error) &&
             program_prepare(&job->program, &job->request, shared->assembler, &job->warnings,
                             &job->error))
        block->listing = listing_of(&job->program.snippet);
    else
        program_place_error(&job->program, &job->error);
    if (!job->error.code && job->scenario.engine == ENGINE_UOPD)
        describe_start(job, &block->start);
    if (job->error.code)
        block_free(block);
    else
        blocks_add(&job->blocks, block);
}

void predict_job_plan(struct predict_job *job, const struct service *service,
                      const struct catalog *catalog, struct llvm *llvm,
                      const struct attempt *attempt)
{
    struct request *request = &job->request;
    if (attempt->item.measurement)
        stored_measurement_read(&job->measurement, attempt->item.measurement);
    if (job->error.code || !submit_read_attempt(service, attempt, request, &job->error))
        return;
    if (job->measurement.view) /* it is predicted for the core that it ran on */
        request->core = job->measurement.core;
    if (!submit_resolve_cpu(service, catalog, request, &job->scenario, &job->error) ||
        (job->scenario.engine == ENGINE_LLVM && !llvm_open(llvm, &job->error)))
        return;
    if (request->kind == REQUEST_FORM)
        form_prediction_plan(request->form.name, form_figure_of(request), &job->scenario,
                             &job->blocks);
    else
        plan_snippet(job, &service->shared, llvm, attempt->submission.user);
}

void predict_job_turn_to_llvm(struct predict_job *job, struct llvm *llvm)
{
    const struct error *lack = NULL;
    for (size_t i = 0; i < job->blocks.count; i++) {
        const struct error *error = &job->blocks.items[i]->error;
        lack = error->code && strcmp(error->code, "unknown_instruction") == 0 ? error : lack;
    }
    if (!lack || !scenario_allows_llvm(&job->scenario) || !llvm_open(llvm, &(struct error){0}))
        return;
    notes_add(&job->warnings, "engine_changed", "%s, so this is LLVM's prediction", lack->detail);
    job->scenario.engine = ENGINE_LLVM;
    for (size_t i = 0; i < job->blocks.count; i++)
        block_forget_prediction(job->blocks.items[i]);
}

static bool conclude(struct predict_job *job)
{
    if (job->request.kind == REQUEST_FORM)
        return form_prediction_conclude(job->request.form.name, form_figure_of(&job->request),
                                        job->blocks, &job->measurement.listing, &job->predicted,
                                        &job->error);
    const struct block *block = job->blocks.items[0];
    job->error = block->error;
    if (!block->error.code)
        job->predicted =
            (struct predicted){block->prediction->cycles, {block, 1}, .counted = {block, 1}};
    return !block->error.code;
}

static json_t *result_view(struct predict_job *job, const char *llvm_version)
{
    notes_remove(&job->warnings, "operand_spent"); /* a model knows no values */
    if (job->scenario.engine == ENGINE_UOPD)
        simulator_add_caveats(job->predicted.shown.block, job->is_traced, &job->warnings);
    else
        caveats_add(job->predicted.shown.block, llvm_version, job->is_traced, &job->warnings);
    json_t *view = prediction_view(&job->predicted, &job->warnings, llvm_version);
    if (job->program.snippet.bytes.size)
        json_object_update_new(view, program_view(&job->program));
    return view;
}

/* A call and an iteration cannot be compared. Takes the prediction's view over. */
static json_t *hottest_loop_prediction_view(const struct predict_job *job, json_t *prediction)
{
    const struct prediction *loop = job->predicted.shown.block->prediction;
    AUTO_FREE char *limit = limit_sentence(loop);
    return json_pack(
        "{so s[] s{sn so}}", "prediction", prediction, "differences", "explanation", "explained",
        "sentence",
        json_sprintf("In the model, the hottest loop takes %.2f cycles per iteration. %s",
                     loop->cycles, limit));
}

/* Takes the prediction's view over. */
static json_t *joined_view(const struct predict_job *job, json_t *prediction)
{
    json_t *view = json_incref(job->measurement.view);
    if (job->error.code) {
        json_object_update_new(view, json_pack("{sn sn sn so}", "prediction", "differences",
                                               "explanation", "prediction_error", prediction));
        return view;
    }
    if (job->measurement.is_call) {
        json_object_update_new(view, hottest_loop_prediction_view(job, prediction));
        return view;
    }
    AUTO_FIGURES struct named_figures predicted = predicted_figures(&job->predicted);
    AUTO_FREE char *limit = limit_sentence(job->predicted.shown.block->prediction);
    struct difference_input input = {job->measurement.figures, predicted,
                                     job->measurement.is_trusted,
                                     predicted_may_miss_aliasing(&job->predicted), limit};
    json_object_set_new(view, "prediction", prediction);
    json_object_update_new(view, difference_view(&input));
    return view;
}

json_t *predict_job_view(struct predict_job *job, const char *llvm_version, bool *failed)
{
    bool succeeded = !job->error.code && conclude(job);
    json_t *view = succeeded ? result_view(job, llvm_version) : error_view(&job->error);
    *failed = !succeeded && !job->measurement.view;
    if (*failed && job->program.choices.offered)
        json_object_set_new(view, "choices", choices_view(&job->program.choices));
    return job->measurement.view ? joined_view(job, view) : view;
}

void predict_job_free(struct predict_job *job)
{
    for (size_t i = 0; i < job->blocks.count; i++)
        block_free(job->blocks.items[i]);
    blocks_forget(&job->blocks);
    free(job->predicted.latencies.items);
    notes_free(&job->warnings);
    program_free(&job->program);
    stored_measurement_free(&job->measurement);
    request_free(&job->request);
}
