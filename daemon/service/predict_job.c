#include "service/predict_job.h"

#include <string.h>

#include "base/memory.h"
#include "predict/foreign.h"
#include "predict/trace.h"
#include "service/form_prediction.h"
#include "service/submit.h"
#include "views/caveats.h"
#include "views/difference.h"
#include "views/outcome_view.h"
#include "views/prediction_view.h"
#include "views/program_view.h"

/* A measurement is predicted for the core that it ran on. */
static bool choose_scenario(struct predict_job *job, const struct service *service,
                            const struct catalog *catalog)
{
    const json_t *core = json_object_get(json_object_get(job->measurement, "host"), "core");
    if (core)
        job->request.core = (int)json_integer_value(core);
    return submit_resolve_cpu(service, catalog, &job->request, &job->scenario, &job->error);
}

static json_t *read_measured_code(struct predict_job *job)
{
    const json_t *listing = json_object_get(job->measurement, "listing");
    job->is_traced = trace_is_needed(job->measurement);
    if (!job->is_traced)
        return json_deep_copy(listing);
    json_t *trace = trace_from_listing(listing, &job->error);
    if (trace_drop_calls(trace))
        notes_add(&job->warnings, "calls_left_out",
                  "the model runs the code that is called, but has no cost for a call itself");
    return trace;
}

static json_t *read_code(struct predict_job *job, struct assembler *assembler, struct llvm *llvm)
{
    const struct request *request = &job->request;
    if (job->measurement)
        return read_measured_code(job);
    if (job->scenario.architecture != ARCH_NATIVE) {
        notes_add(&job->warnings, "foreign_code",
                  "code for another architecture is taken as written: no loop is picked out of it");
        struct foreign_code code = {job->scenario.mapping->name,
                                    job->scenario.architecture,
                                    request->assembly,
                                    request->syntax,
                                    request->region,
                                    &request->machine_code};
        return foreign_read(llvm, &code, &job->error);
    }
    if (program_prepare(&job->program, request, assembler, &job->warnings, &job->error))
        return listing_view(&job->program.snippet);
    program_place_error(&job->program, &job->error);
    return NULL;
}

void predict_job_plan(struct predict_job *job, const struct service *service,
                      const struct catalog *catalog, struct llvm *llvm,
                      const struct attempt *attempt)
{
    if (attempt->item.measurement)
        job->measurement = json_loads(attempt->item.measurement, 0, NULL);
    if (job->error.code || !submit_read_attempt(service, attempt, &job->request, &job->error) ||
        !choose_scenario(job, service, catalog))
        return;
    if (job->request.kind == REQUEST_FORM) {
        form_prediction_plan(&job->request, &job->scenario, &job->blocks);
        return;
    }
    json_t *listing = read_code(job, service->shared.assembler, llvm);
    if (listing)
        blocks_add(&job->blocks, block_new(&job->scenario, listing));
}

static json_t *snippet_view(struct predict_job *job, const char *llvm_version)
{
    const struct block *block = job->blocks.items[0];
    if (block->error.code) {
        job->error = block->error;
        return NULL;
    }
    json_t *view = prediction_view(block, block, 1, llvm_version);
    if (job->program.snippet.bytes.size) {
        AUTO_JSON json_t *program = program_view(&job->program, &job->request);
        json_object_del(program, "initial_state"); /* the model knows no values */
        json_object_update_missing(view, program);
    }
    return view;
}

/* Without the one about values, which the model does not know. */
static json_t *warnings_view(const struct notes *warnings)
{
    json_t *view = notes_view(warnings, "code", "detail");
    for (size_t i = json_array_size(view); i-- > 0;)
        if (strcmp(json_text(json_array_get(view, i), "code", ""), "operand_spent") == 0)
            json_array_remove(view, i);
    return view;
}

static json_t *result_view(struct predict_job *job, const char *llvm_version)
{
    if (job->error.code)
        return NULL;
    json_t *view = job->request.kind == REQUEST_FORM
                       ? form_prediction_view(&job->request, job->blocks,
                                              json_object_get(job->measurement, "listing"),
                                              llvm_version, &job->error)
                       : snippet_view(job, llvm_version);
    if (view) {
        json_object_set_new(view, "warnings", warnings_view(&job->warnings));
        caveats_add(view, job->is_traced);
    }
    return view;
}

json_t *predict_job_view(struct predict_job *job, const char *llvm_version, bool *failed)
{
    json_t *view = result_view(job, llvm_version);
    *failed = !view && !job->measurement;
    if (!view)
        view = error_view(&job->error);
    if (*failed && job->program.choices.offered)
        json_object_set_new(view, "choices", choices_view(&job->program.choices));
    if (!job->measurement)
        return view;
    (job->error.code ? difference_attach_error : difference_attach)(job->measurement, view);
    json_decref(view);
    return json_incref(job->measurement);
}

void predict_job_free(struct predict_job *job)
{
    for (size_t i = 0; i < job->blocks.count; i++)
        block_free(job->blocks.items[i]);
    blocks_forget(&job->blocks);
    notes_free(&job->warnings);
    program_free(&job->program);
    json_decref(job->measurement);
    request_free(&job->request);
}
