/* A measurement as a client asks for it. */
#pragma once

#include "arch/dialect.h"
#include "arch/forms.h"
#include "base/json.h"
#include "call/call.h"
#include "compile/input.h"
#include "predict/question.h"
#include "snippet/parameter.h"
#include "snippet/requested_state.h"
#include "snippet/snippet.h"

enum {
    DEFAULT_BUDGET_MS = 1000,
    MAX_REQUESTED_EVENTS = 32,
    MAX_LEARNT_MNEMONICS = 32,
    MAX_LABEL_BYTES = 256,
    ANY_CORE = -1,
};

enum repetition {
    REPETITION_UNSTATED, /* native for a loop, and otherwise as the next */
    REPETITION_LOOP,
    REPETITION_DUPLICATE,
    REPETITION_MIN,
    REPETITION_NATIVE,
};

enum predict {
    PREDICT_NO,
    PREDICT_TOO,
    PREDICT_ONLY,
};

enum request_kind {
    REQUEST_TEXT,
    REQUEST_HEX,
    REQUEST_FORM,
    REQUEST_SOURCE,
    REQUEST_OBJECT,
    REQUEST_HOST_FUNCTION, /* a call, with no code of its own */
    REQUEST_COMPARISON,
    REQUEST_PROBE,
    REQUEST_VERIFICATION,
    REQUEST_LEARNING,
};

struct request {
    enum request_kind kind;
    json_t *document;     /* as sent; the strings below point into it */
    const char *assembly; /* only of text */
    struct buffer machine_code;
    struct source_code source;
    struct object_file object;
    struct form_facts form; /* only of a form */
    enum syntax syntax;
    char *region; /* a name or a number; NULL where absent */
    enum answer loop_body;
    const char *setup;
    struct requested_state requested;
    struct parameter *parameters;
    size_t parameter_count;
    struct function_call
        *call; /* owned; NULL where absent. Its buffers are the requested regions. */
    enum repetition repetition;
    unsigned alignment; /* 0 for the default */
    bool has_mode, wants_uops, wants_throughput, wants_samples, keeps_denormals;
    bool tests_counters; /* not a field: they are used whether or not they are proven */
    double elements;     /* of work in a pass, trip or call; 0 where absent */
    unsigned budget_ms;
    unsigned patience_ms; /* not a field: give up on a quiet core this early, unless it is 0 */
    unsigned unroll;      /* 0 to choose */
    int core;
    enum core_type core_type; /* CORE_TYPE_UNIFORM where absent */
    const char *events[MAX_REQUESTED_EVENTS];
    size_t event_count;
    enum predict predict;
    struct question question;
    unsigned parts;         /* of a probe: a bit for each enum part */
    const char *model_name; /* of a learning; NULL where absent */
    const char *mnemonics[MAX_LEARNT_MNEMONICS];
    size_t mnemonic_count;
    struct request *sides; /* of a comparison: a and b. Only the core and its type are set here. */
};

/* Holds a reference to the document. Fails with "invalid_field", "unknown_field", "too_large"
 * or as form_resolve does. Free the request either way. */
bool request_read(struct request *request, json_t *document, struct error *error);
/* The same for {"a": request, "b": request}. */
bool request_read_comparison(struct request *request, json_t *document, struct error *error);
/* The same for a probe, a verification or a learning. */
bool request_read_procedure(struct request *request, enum request_kind kind, json_t *document,
                            struct error *error);

/* Whether a request that was sent as a measurement asks for a prediction instead. */
bool request_only_predicts(const json_t *document);

/* Of a form: whether its figure is its latency, not its inverse throughput. */
static inline bool request_wants_latency(const struct request *request)
{
    return !request->wants_uops && !request->wants_throughput;
}

static inline bool request_is_procedure(const struct request *request)
{
    return request->kind >= REQUEST_PROBE;
}

static inline bool request_is_compiled(const struct request *request)
{
    return request->kind == REQUEST_SOURCE || request->kind == REQUEST_OBJECT;
}

void request_free(struct request *request);
