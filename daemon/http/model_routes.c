#include "http/model_routes.h"

#include "base/text.h"
#include "base/thread.h"
#include "service/core_choice.h"
#include "views/model_view.h"

struct reply get_models(struct context *context)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(context->service->shared.library);
    const struct model_file *own =
        catalog_match_model(catalog, &core_choice_default(context->service)->worker.identity);
    json_t *models = json_array();
    for (size_t i = 0; i < catalog->model_count; i++)
        if (catalog_find_model(catalog, catalog->models[i]->name) == catalog->models[i])
            json_array_append_new(models, model_summary_view(catalog->models[i]));
    return reply_ok(json_pack("{so ss?}", "models", models, "host", own ? own->name : NULL));
}

struct reply get_model(struct context *context)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(context->service->shared.library);
    struct model_file *file = catalog_find_model(catalog, context->name);
    if (file)
        return reply_ok(whole_model_view(file));
    struct suggestion suggestion = {.word = context->name};
    for (size_t i = 0; i < catalog->model_count; i++)
        suggestion_offer(&suggestion, catalog->models[i]->name);
    error_set(&context->error, "not_found", "no model is named %.64s%s%s", context->name,
              suggestion.best ? "; the nearest is " : "", suggestion.best ? suggestion.best : "");
    return routes_refuse(&context->error);
}

static json_t *read_model_text(const json_t *text, struct error *error)
{
    /* The tree of a large file takes tens of megabytes. */
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    HOLD(&one_at_a_time);
    AUTO_BUFFER struct buffer bytes = {0};
    buffer_append(&bytes, json_string_value(text), json_string_length(text));
    struct fault_list faults = {0};
    struct model_file *file = model_file_check("", &bytes, &faults);
    json_t *view = file ? whole_model_view(file) : NULL;
    faults_sort(&faults);
    if (!file)
        error_set(error, "invalid_model", "line %d: %s", faults.items->line, faults.items->detail);
    faults_free(&faults);
    model_file_release(file);
    return view;
}

struct reply post_model_text(struct context *context)
{
    AUTO_JSON json_t *body = context_read_body(context);
    const json_t *text = json_object_get(body, "text");
    if (json_string_length(text) && json_object_size(body) == 1)
        return context_reply(context, read_model_text(text, &context->error));
    if (body)
        error_set(&context->error, "invalid_field",
                  "the only field is `text`, which holds a model's file and must not be empty");
    return routes_refuse(&context->error);
}
