#include "model/reduction.h"

#include <string.h>

#include "base/buffer.h"
#include "base/disagreement.h"
#include "base/memory.h"
#include "net/job.h"
#include "util/figures.h"
#include "util/print.h"

enum {
    MOST_TRIALS = 400
};

struct reduction {
    struct client *client;
    json_t *request, *result; /* of the smallest block so far */
    double least_error;
    unsigned trials;
};

static double cycles_of(const json_t *result)
{
    return number_in(json_object_get(result, "cycles"), "value");
}

double prediction_error(const json_t *result)
{
    const json_t *prediction = json_object_get(result, "prediction");
    if (!has_text(result, "quality", "trusted") || cycles_of(result) <= 0 ||
        json_object_get(result, "call"))
        return NAN;
    return json_is_object(prediction) ? fabs(cycles_of(prediction) / cycles_of(result) - 1) : 1;
}

static const json_t *listing_of(const json_t *result)
{
    return json_object_get(result, "listing");
}

/* Keeps the block without those instructions if it disagrees in the same direction. */
static bool try_without(struct reduction *reduction, size_t first, size_t count)
{
    AUTO_BUFFER struct buffer hex = {0};
    size_t i;
    json_t *instruction;
    json_array_foreach (listing_of(reduction->result), i, instruction)
        if (i < first || i >= first + count)
            buffer_printf(&hex, "%s", json_text(instruction, "hex", ""));
    if (!hex.size || reduction->trials++ >= MOST_TRIALS)
        return false;
    json_object_set_new(reduction->request, "hex", json_string(hex.data));
    AUTO_JSON json_t *job = client_measure(reduction->client, reduction->request);
    json_t *result = json_object_get(job, "result"), *before = reduction->result;
    double gap = cycles_of(json_object_get(result, "prediction")) - cycles_of(result);
    double old_gap = cycles_of(json_object_get(before, "prediction")) - cycles_of(before);
    if (!job)
        reduction->trials = MOST_TRIALS;
    if (!(prediction_error(result) >= reduction->least_error) || gap * old_gap < 0 ||
        fabs(gap) < TOLERATED_CYCLES)
        return false;
    reduction->result = json_incref(result);
    json_decref(before);
    return true;
}

/* Runs of instructions go first, and then single ones until none can. */
static void reduce(struct reduction *reduction)
{
    size_t run = (json_array_size(listing_of(reduction->result)) + 1) / 2;
    for (bool goes_on = true; goes_on; run = (run + 1) / 2) {
        goes_on = run > 1;
        for (size_t first = 0; first < json_array_size(listing_of(reduction->result));)
            if (try_without(reduction, first, run))
                goes_on = true;
            else
                first += run;
    }
}

static json_t *describe(const json_t *job, const json_t *result)
{
    const json_t *prediction = json_object_get(result, "prediction");
    AUTO_FREE char *hex = joined(listing_of(result), "hex", "");
    AUTO_FREE char *forms = joined(listing_of(prediction), "form", ";");
    json_t *texts = json_array(), *instruction;
    size_t i;
    json_array_foreach (listing_of(result), i, instruction)
        json_array_append(texts, json_object_get(instruction, "text"));
    const char *failure = json_text(json_object_get(result, "prediction_error"), "detail", "");
    return json_pack("{sO? si so ss sf sO? ss ss}", "index", json_object_get(job, "index"),
                     "length", (int)json_array_size(listing_of(json_object_get(job, "result"))),
                     "instructions", texts, "hex", hex, "measured", cycles_of(result), "predicted",
                     json_object_get(json_object_get(prediction, "cycles"), "value"), "explanation",
                     json_text(json_object_get(prediction, "limit"), "sentence", failure), "forms",
                     forms[strspn(forms, ";")] ? forms : hex);
}

json_t *reduce_block(struct client *client, const json_t *job)
{
    static const char *const of_text[] = {"asm", "syntax", "region", "parameters", "elements"};
    json_t *result = json_object_get(job, "result");
    AUTO_JSON json_t *request = json_deep_copy(json_object_get(job, "request"));
    struct reduction reduction = {client, request, json_incref(result),
                                  .least_error =
                                      fmax(TOLERATED_SHARE, fmin(prediction_error(result), 1) / 2)};
    for (size_t i = 0; i < COUNT_OF(of_text); i++)
        json_object_del(request, of_text[i]);
    /* A loop's branches would no longer lead where they did. */
    if (!json_is_true(json_object_get(result, "loop_body")) &&
        !json_object_get(request, "source") && !json_object_get(request, "object"))
        reduce(&reduction);
    AUTO_JSON json_t *smallest = reduction.result;
    return describe(job, smallest);
}
