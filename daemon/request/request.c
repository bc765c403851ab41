#include "request/request.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "compile/object_file.h"
#include "forms/form_search.h"
#include "learn/probe.h"
#include "measure/plan.h"
#include "request/call_field.h"
#include "request/parameters.h"
#include "request/source_fields.h"
#include "request/state_fields.h"
#include "snippet/source.h"
#include "worker/messages.h"

static const char INVALID[] = "invalid_field";

struct field {
    const char *name;
    json_t *value;
    struct error *error;
};

static const char *read_string(struct field field, size_t limit)
{
    if (!json_is_string(field.value))
        error_set(field.error, INVALID, "`%s` must be a string", field.name);
    else if (json_string_length(field.value) > limit)
        error_set(field.error, "too_large", "`%s` may be up to %zu bytes long", field.name, limit);
    else
        return json_string_value(field.value) + text_bom_length(json_string_value(field.value));
    return NULL;
}

/* 1000.0 is taken for 1000, since many languages write it so. */
static bool read_whole(struct field field, unsigned lowest, unsigned highest, unsigned *whole)
{
    double number = json_number_value(field.value);
    if (!json_is_number(field.value) || number < lowest || number > highest ||
        number != (unsigned)number)
        return error_set(field.error, INVALID, "`%s` must be a whole number from %u to %u",
                         field.name, lowest, highest);
    *whole = (unsigned)number;
    return true;
}

/* Returns the place of the value among the NULL-ended choices, or -1. */
static int read_choice(struct field field, const char *const *choices)
{
    AUTO_BUFFER struct buffer listed = {0};
    for (int i = 0; choices[i]; i++) {
        if (json_is_string(field.value) && strcmp(json_string_value(field.value), choices[i]) == 0)
            return i;
        buffer_printf(&listed, "%s\"%s\"", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    error_set(field.error, INVALID, "`%s` must be %s", field.name, listed.data);
    return -1;
}

static bool read_asm(struct request *request, struct field field)
{
    request->assembly = read_string(field, MAX_TEXT_BYTES);
    return request->assembly;
}

static bool read_hex(struct request *request, struct field field)
{
    const char *text = read_string(field, MAX_TEXT_BYTES);
    if (!text || !source_read_hex(text, &request->machine_code, field.error))
        return false;
    return request->machine_code.size <= MAX_CODE_BYTES ||
           error_set(field.error, "too_large", "`hex` may spell up to %d bytes", MAX_CODE_BYTES);
}

static bool read_instruction(struct request *request, struct field field)
{
    const char *spelling = read_string(field, MAX_LABEL_BYTES);
    return spelling && form_resolve(spelling, &request->form, field.error);
}

static bool read_syntax(struct request *request, struct field field)
{
    int choice = read_choice(field, (const char *[]){"intel", "att", "nasm", "masm", NULL});
    request->syntax = SYNTAX_INTEL + choice;
    return choice >= 0;
}

static bool read_mode(struct request *request, struct field field)
{
    /* The last two measure text and hex as written, like the first. */
    int choice = read_choice(
        field, (const char *[]){"cycles", "uops", "latency", "inverse_throughput", NULL});
    request->has_mode = true;
    request->wants_uops = choice == 1;
    request->wants_throughput = choice == 3;
    return choice >= 0;
}

static bool read_budget(struct request *request, struct field field)
{
    if (json_number_value(field.value) > MAX_BUDGET_MS)
        return error_set(field.error, "too_large", "`budget_ms` may be up to %d", MAX_BUDGET_MS);
    return read_whole(field, 1, MAX_BUDGET_MS, &request->budget_ms);
}

static bool read_elements(struct request *request, struct field field)
{
    request->elements = json_number_value(field.value);
    return json_is_string(field.value) || (request->elements >= 1e-6 && request->elements <= 1e9) ||
           error_set(field.error, INVALID,
                     "`elements` must be a positive number, from a millionth to a billion");
}

static bool read_parameters(struct request *request, struct field field)
{
    return parameters_read(request, field.value, field.error);
}

static bool read_unroll(struct request *request, struct field field)
{
    return read_whole(field, 1, MAX_UNROLLED_BYTES, &request->unroll);
}

static bool read_core(struct request *request, struct field field)
{
    unsigned core = 0;
    bool valid = read_whole(field, 0, CPU_SETSIZE - 1, &core);
    request->core = (int)core;
    return valid;
}

static bool read_core_type(struct request *request, struct field field)
{
    int choice = read_choice(field, (const char *[]){core_type_name(CORE_TYPE_PERFORMANCE),
                                                     core_type_name(CORE_TYPE_EFFICIENCY),
                                                     core_type_name(CORE_TYPE_LOW_POWER), NULL});
    request->core_type = (enum core_type)(CORE_TYPE_PERFORMANCE + choice);
    return choice >= 0;
}

static bool read_label(struct request *request, struct field field)
{
    (void)request; /* it is only echoed */
    return read_string(field, MAX_LABEL_BYTES);
}

static bool read_events(struct request *request, struct field field)
{
    if (!json_is_array(field.value))
        return error_set(field.error, INVALID, "`events` must be a list of event names");
    if (json_array_size(field.value) > MAX_REQUESTED_EVENTS)
        return error_set(field.error, "too_large", "`events` may name up to %d events",
                         MAX_REQUESTED_EVENTS);
    size_t i;
    json_t *event;
    json_array_foreach (field.value, i, event) {
        AUTO_FREE char *name = xasprintf("events[%zu]", i);
        request->events[i] = read_string((struct field){name, event, field.error}, 256);
        if (!request->events[i])
            return false;
        request->event_count++;
    }
    return true;
}

static bool read_region(struct request *request, struct field field)
{
    if (json_is_number(field.value)) {
        request->region = xasprintf("%g", json_number_value(field.value));
        return true;
    }
    const char *name = read_string(field, MAX_LABEL_BYTES);
    request->region = name ? xstrdup(name) : NULL;
    return name;
}

static bool read_loop_body(struct request *request, struct field field)
{
    request->loop_body = json_is_true(field.value) ? ANSWER_YES : ANSWER_NO;
    return json_is_boolean(field.value) ||
           error_set(field.error, INVALID, "`loop_body` must be true or false");
}

static bool read_samples(struct request *request, struct field field)
{
    request->wants_samples = json_is_true(field.value);
    return json_is_boolean(field.value) ||
           error_set(field.error, INVALID, "`samples` must be true or false");
}

static bool read_setup(struct request *request, struct field field)
{
    request->setup = read_string(field, MAX_TEXT_BYTES);
    return request->setup;
}

static bool read_registers(struct request *request, struct field field)
{
    return state_fields_read_registers(field.value, &request->requested, field.error);
}

static bool read_memory(struct request *request, struct field field)
{
    return state_fields_read_memory(field.value, &request->requested, field.error);
}

static bool read_denormals(struct request *request, struct field field)
{
    int choice = read_choice(field, (const char *[]){"flush", "keep", NULL});
    request->keeps_denormals = choice == 1;
    return choice >= 0;
}

static bool read_repetition(struct request *request, struct field field)
{
    int choice = read_choice(field, (const char *[]){"loop", "duplicate", "min", "native", NULL});
    request->repetition = (enum repetition)(choice + 1);
    return choice >= 0;
}

static bool read_alignment(struct request *request, struct field field)
{
    return read_whole(field, 1, 4096, &request->alignment) &&
           (__builtin_popcount(request->alignment) == 1 ||
            error_set(field.error, INVALID, "`align` must be a power of two"));
}

bool request_only_predicts(const json_t *document)
{
    return strcmp(json_text(document, "predict", ""), "only") == 0;
}

static bool read_predict(struct request *request, struct field field)
{
    request->predict = request_only_predicts(request->document) ? PREDICT_ONLY
                       : json_is_true(field.value)              ? PREDICT_TOO
                                                                : PREDICT_NO;
    return request->predict || json_is_false(field.value) ||
           error_set(field.error, INVALID, "`predict` must be true, false or \"only\"");
}

static bool read_cpu(struct request *request, struct field field)
{
    request->question.cpu = read_string(field, MAX_LABEL_BYTES);
    return request->question.cpu;
}

static bool read_pipeline_part(struct question *question, struct field field)
{
    enum model_parameter parameter = parameter_find(field.name);
    if (parameter == MODEL_PARAMETERS) {
        struct suggestion nearest = {.word = field.name};
        for (enum model_parameter each = 0; each < MODEL_PARAMETERS; each++)
            suggestion_offer(&nearest, parameter_descriptions[each].name);
        return error_set(field.error, "unknown_field",
                         "`pipeline` takes a model's parameters, such as %s, not \"%.100s\"",
                         nearest.best ? nearest.best : "load_queue, store_queue and width",
                         field.name);
    }
    if (json_is_null(field.value))
        return true;
    bool is_flag = parameter_descriptions[parameter].unit == YES_OR_NO;
    double value = json_is_number(field.value)               ? json_number_value(field.value)
                   : is_flag && json_is_boolean(field.value) ? json_is_true(field.value)
                                                             : NAN;
    question->pipeline[parameter] = value;
    question->given |= 1ULL << parameter;
    AUTO_FREE char *range = parameter_range_text(parameter);
    return parameter_allows(parameter, value) ||
           error_set(field.error, INVALID, "`%s` must be %s", field.name, range);
}

static bool read_pipeline(struct request *request, struct field field)
{
    if (!json_is_object(field.value))
        return error_set(field.error, INVALID, "`pipeline` must be such as {\"load_queue\": 32}");
    const char *name;
    json_t *value;
    json_object_foreach (field.value, name, value)
        if (!read_pipeline_part(&request->question, (struct field){name, value, field.error}))
            return false;
    return true;
}

static bool read_engine(struct request *request, struct field field)
{
    int choice = read_choice(field, engine_names);
    request->question.engine = ENGINE_UOPD + choice;
    return choice >= 0;
}

static bool read_timeline(struct request *request, struct field field)
{
    return read_whole(field, 0, MAX_TIMELINE_PASSES, &request->question.timeline_passes);
}

static bool read_aliasing(struct request *request, struct field field)
{
    request->question.aliasing = json_is_true(field.value);
    return json_is_boolean(field.value) ||
           error_set(field.error, INVALID, "`aliasing` must be true or false");
}

static bool read_parts(struct request *request, struct field field)
{
    size_t i;
    json_t *name;
    request->parts = 0;
    json_array_foreach (field.value, i, name) {
        int part = read_choice((struct field){"parts[]", name, field.error}, part_names);
        if (part < 0)
            return false;
        request->parts |= 1U << part;
    }
    return json_is_array(field.value) ||
           error_set(field.error, INVALID, "`parts` must be a list such as [\"width\"]");
}

static bool read_model_name(struct request *request, struct field field)
{
    request->model_name = read_string(field, LIMIT_NAME);
    return request->model_name &&
           (text_is_name(request->model_name) ||
            error_set(field.error, INVALID,
                      "`name` must start with a letter or digit, and go on with those or _ - . +"));
}

static bool read_mnemonics(struct request *request, struct field field)
{
    if (!json_is_array(field.value) || json_array_size(field.value) > MAX_LEARNT_MNEMONICS)
        return error_set(field.error, INVALID,
                         "`mnemonics` must be a list of up to %d, such as [\"imul\"]",
                         MAX_LEARNT_MNEMONICS);
    size_t i;
    json_t *name;
    json_array_foreach (field.value, i, name)
        if (!(request->mnemonics[request->mnemonic_count++] =
                  read_string((struct field){"mnemonics[]", name, field.error}, FORM_NAME_BYTES)))
            return false;
    return true;
}

/* It is read once the parameters have been. */
static bool check_call(struct request *request, struct field field)
{
    (void)request;
    return read_string(field, MAX_CALL_BYTES);
}

struct field_reader {
    const char *name;
    bool (*read)(struct request *, struct field);
};

/* A verification takes all but the first. */
static const struct field_reader probe_readers[] = {
    {"parts", read_parts},      {"core", read_core},   {"core_type", read_core_type},
    {"budget_ms", read_budget}, {"label", read_label}, {0}};

static const struct field_reader learning_readers[] = {{"name", read_model_name},
                                                       {"mnemonics", read_mnemonics},
                                                       {"core", read_core},
                                                       {"core_type", read_core_type},
                                                       {"budget_ms", read_budget},
                                                       {"label", read_label},
                                                       {0}};

static const struct field_reader code_readers[] = {
    {"asm", read_asm},
    {"hex", read_hex},
    {"instruction", read_instruction},
    {"source", NULL}, /* these six are for source_fields_read */
    {"language", NULL},
    {"files", NULL},
    {"compiler", NULL},
    {"flags", NULL},
    {"object", NULL},
    {"syntax", read_syntax},
    {"mode", read_mode},
    {"region", read_region},
    {"loop_body", read_loop_body},
    {"elements", read_elements},
    {"parameters", read_parameters},
    {"setup", read_setup},
    {"call", check_call},
    {"registers", read_registers},
    {"memory", read_memory},
    {"denormals", read_denormals},
    {"repetition", read_repetition},
    {"events", read_events},
    {"samples", read_samples},
    {"budget_ms", read_budget},
    {"unroll", read_unroll},
    {"align", read_alignment},
    {"core", read_core},
    {"core_type", read_core_type},
    {"label", read_label},
    {"predict", read_predict},
    {"cpu", read_cpu},
    {"engine", read_engine},
    {"pipeline", read_pipeline},
    {"timeline", read_timeline},
    {"aliasing", read_aliasing},
    {0},
};

static bool read_field(struct request *request, const struct field_reader *readers,
                       struct field field)
{
    for (size_t i = 0; readers[i].name; i++)
        if (strcmp(field.name, readers[i].name) == 0)
            return json_is_null(field.value) || !readers[i].read || readers[i].read(request, field);
    struct suggestion suggestion = {.word = field.name};
    for (size_t i = 0; readers[i].name; i++)
        suggestion_offer(&suggestion, readers[i].name);
    error_set(field.error, "unknown_field", "unknown field \"%.100s\"", field.name);
    if (suggestion.best)
        error_set(field.error, "unknown_field", "%s; did you mean \"%s\"?", field.error->detail,
                  suggestion.best);
    return false;
}

/* The code that is generated for a form works only from the state that is chosen with it. */
static bool check_form_fields(json_t *document, struct error *error)
{
    static const char *const names[] = {"setup",  "registers", "memory",
                                        "region", "loop_body", "parameters"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *value = json_object_get(document, names[i]);
        if (value && !json_is_null(value))
            return error_set(
                error, INVALID,
                "`%s` does not go with `instruction`; to change the generated code or its "
                "state, send the result's listing as a snippet",
                names[i]);
    }
    return true;
}

static bool read_fields(struct request *request, const struct field_reader *readers,
                        json_t *document, struct error *error)
{
    *request = (struct request){
        .document = json_incref(document), .budget_ms = DEFAULT_BUDGET_MS, .core = ANY_CORE};
    if (!json_is_object(document))
        return error_set(error, INVALID, "the request must be a JSON object");
    const char *name;
    json_t *value;
    json_object_foreach (document, name, value) {
        if (!read_field(request, readers, (struct field){name, value, error}))
            return false;
    }
    return true;
}

static bool settle_kind(struct request *request, struct error *error)
{
    const bool is_given[] = {[REQUEST_TEXT] = request->assembly,
                             [REQUEST_HEX] = request->machine_code.size,
                             [REQUEST_FORM] = *request->form.name,
                             [REQUEST_SOURCE] = request->source.text,
                             [REQUEST_OBJECT] = request->object.bytes || *request->object.hash};
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(is_given); i++) {
        count += is_given[i];
        if (is_given[i])
            request->kind = (enum request_kind)i;
    }
    bool calls_host = !count && json_text(request->document, "call", NULL);
    if (calls_host)
        request->kind = REQUEST_HOST_FUNCTION;
    return count == 1 || calls_host ||
           error_set(error, INVALID,
                     "give exactly one of asm, hex and instruction, or else source or object");
}

bool request_read(struct request *request, json_t *document, struct error *error)
{
    if (!read_fields(request, code_readers, document, error) ||
        !source_fields_read(document, &request->source, &request->object, error) ||
        !settle_kind(request, error) || !parameters_resolve_elements(request, error))
        return false;
    const char *call = json_text(document, "call", NULL);
    if (call)
        return call_field_read(request, call, error);
    bool is_form = request->kind == REQUEST_FORM;
    if (request->repetition == REPETITION_NATIVE && (is_form || request->unroll))
        return error_set(error, INVALID, "`repetition` native does not go with `%s`",
                         is_form ? "instruction" : "unroll");
    return !is_form || check_form_fields(document, error);
}

/* What either side says of the core holds for both. */
static bool share_core(struct request *request, struct error *error)
{
    struct request *a = &request->sides[0], *b = &request->sides[1];
    if (a->core != ANY_CORE && b->core != ANY_CORE && a->core != b->core)
        return error_set(error, INVALID, "a and b run on one core, and name different ones");
    if (a->core_type && b->core_type && a->core_type != b->core_type)
        return error_set(error, INVALID, "a and b run on one core, and name different types");
    request->core = a->core = b->core = a->core == ANY_CORE ? b->core : a->core;
    request->core_type = a->core_type = b->core_type = a->core_type ? a->core_type : b->core_type;
    return true;
}

bool request_read_comparison(struct request *request, json_t *document, struct error *error)
{
    *request = (struct request){REQUEST_COMPARISON, json_incref(document), .core = ANY_CORE};
    json_t *sides[2];
    json_error_t fault;
    if (json_unpack_ex(document, &fault, JSON_STRICT, "{so so}", "a", &sides[0], "b", &sides[1]) <
        0)
        return error_set(error, json_object_size(document) > 2 ? "unknown_field" : INVALID,
                         "a comparison is {\"a\": request, \"b\": request}: %s", fault.text);
    request->sides = xcalloc(2, sizeof *request->sides);
    for (int i = 0; i < 2; i++) {
        if (!request_read(&request->sides[i], sides[i], error))
            return error_set(error, error->code, "%c: %s", 'a' + i, error->detail);
    }
    return share_core(request, error);
}

bool request_read_procedure(struct request *request, enum request_kind kind, json_t *document,
                            struct error *error)
{
    bool valid = read_fields(request,
                             kind == REQUEST_LEARNING ? learning_readers
                                                      : probe_readers + (kind != REQUEST_PROBE),
                             document, error);
    request->kind = kind;
    if (kind == REQUEST_PROBE && !json_is_array(json_object_get(document, "parts")))
        request->parts = (1U << PART_COUNT) - 1;
    enum architecture host = ARCH_NATIVE;
    return valid && ((!request->parts && kind != REQUEST_LEARNING) || host == ARCH_X86_64 ||
                     error_set(error, "unsupported_architecture",
                               "%s only x86-64 cores, and this daemon runs on %s",
                               kind == REQUEST_PROBE ? "a probe can time" : "uopd can model",
                               architecture_name(host)));
}

static void free_fields(struct request *request)
{
    json_decref(request->document);
    buffer_free(&request->machine_code);
    object_file_close(&request->object);
    free(request->region);
    free(request->parameters);
    call_free(request->call);
    requested_state_close_files(&request->requested);
    requested_state_free(&request->requested);
}

void request_free(struct request *request)
{
    for (int i = 0; request->sides && i < 2; i++)
        free_fields(&request->sides[i]);
    free(request->sides);
    free_fields(request);
}
