#include "jobs/forecast.h"

#include <string.h>

#include "base/memory.h"
#include "jobs/form_forecast.h"
#include "jobs/intake.h"
#include "jobs/outcome_view.h"
#include "jobs/subject_view.h"
#include "predict/caveats.h"
#include "predict/difference.h"
#include "predict/foreign.h"
#include "predict/prediction_view.h"
#include "predict/trace.h"

/* A measurement is predicted for the core that it ran on. */
static bool choose_scenario(struct forecast *forecast, const struct service *service,
                            const struct catalog *catalog)
{
    const json_t *core = json_object_get(json_object_get(forecast->measurement, "host"), "core");
    if (core)
        forecast->request.core = (int)json_integer_value(core);
    return intake_resolve(service, catalog, &forecast->request, &forecast->scenario,
                          &forecast->error);
}

static json_t *read_measured_code(struct forecast *forecast)
{
    const json_t *listing = json_object_get(forecast->measurement, "listing");
    forecast->is_traced = trace_is_needed(forecast->measurement);
    if (!forecast->is_traced)
        return json_deep_copy(listing);
    json_t *trace = trace_from_listing(listing, &forecast->error);
    if (trace_drop_calls(trace))
        notes_add(&forecast->warnings, "calls_left_out",
                  "the model runs the code that is called, but has no cost for a call itself");
    return trace;
}

static json_t *read_code(struct forecast *forecast, struct assembler *assembler, struct llvm *llvm)
{
    const struct request *request = &forecast->request;
    if (forecast->measurement)
        return read_measured_code(forecast);
    if (forecast->scenario.architecture != ARCH_NATIVE) {
        notes_add(&forecast->warnings, "foreign_code",
                  "code for another architecture is taken as written: no loop is picked out of it");
        struct foreign_code code = {forecast->scenario.mapping->name,
                                    forecast->scenario.architecture,
                                    request->assembly,
                                    request->syntax,
                                    request->region,
                                    &request->machine_code};
        return foreign_read(llvm, &code, &forecast->error);
    }
    if (subject_prepare(&forecast->subject, request, assembler, &forecast->warnings,
                        &forecast->error))
        return listing_view(&forecast->subject.snippet);
    subject_place_error(&forecast->subject, &forecast->error);
    return NULL;
}

void forecast_plan(struct forecast *forecast, const struct service *service,
                   const struct catalog *catalog, struct llvm *llvm, const struct attempt *attempt)
{
    if (attempt->item.measurement)
        forecast->measurement = json_loads(attempt->item.measurement, 0, NULL);
    if (forecast->error.code ||
        !intake_read_attempt(service, attempt, &forecast->request, &forecast->error) ||
        !choose_scenario(forecast, service, catalog))
        return;
    if (*forecast->request.form.name) {
        form_forecast_plan(&forecast->request, &forecast->scenario, &forecast->blocks);
        return;
    }
    json_t *listing = read_code(forecast, service->lab.assembler, llvm);
    if (listing)
        blocks_add(&forecast->blocks, block_new(&forecast->scenario, listing));
}

static json_t *snippet_view(struct forecast *forecast, const char *llvm_version)
{
    const struct block *block = forecast->blocks.items[0];
    if (block->error.code) {
        forecast->error = block->error;
        return NULL;
    }
    json_t *view = prediction_view(block, block, 1, llvm_version);
    if (forecast->subject.snippet.bytes.size) {
        AUTO_JSON json_t *subject = subject_view(&forecast->subject, &forecast->request);
        json_object_del(subject, "initial_state"); /* the model knows no values */
        json_object_update_missing(view, subject);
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

static json_t *result_view(struct forecast *forecast, const char *llvm_version)
{
    if (forecast->error.code)
        return NULL;
    json_t *view = *forecast->request.form.name
                       ? form_forecast_view(&forecast->request, forecast->blocks,
                                            json_object_get(forecast->measurement, "listing"),
                                            llvm_version, &forecast->error)
                       : snippet_view(forecast, llvm_version);
    if (view) {
        json_object_set_new(view, "warnings", warnings_view(&forecast->warnings));
        caveats_add(view, forecast->is_traced);
    }
    return view;
}

json_t *forecast_view(struct forecast *forecast, const char *llvm_version, bool *failed)
{
    json_t *view = result_view(forecast, llvm_version);
    *failed = !view && !forecast->measurement;
    if (!view)
        view = error_view(&forecast->error);
    if (*failed && forecast->subject.choices.offered)
        json_object_set_new(view, "choices", choices_view(&forecast->subject.choices));
    if (!forecast->measurement)
        return view;
    (forecast->error.code ? difference_attach_error : difference_attach)(forecast->measurement,
                                                                         view);
    json_decref(view);
    return json_incref(forecast->measurement);
}

void forecast_free(struct forecast *forecast)
{
    for (size_t i = 0; i < forecast->blocks.count; i++)
        block_free(forecast->blocks.items[i]);
    blocks_forget(&forecast->blocks);
    notes_free(&forecast->warnings);
    subject_free(&forecast->subject);
    json_decref(forecast->measurement);
    request_free(&forecast->request);
}
