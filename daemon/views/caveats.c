#include "views/caveats.h"

#include <fnmatch.h>
#include <stdbool.h>

#include "base/memory.h"

/* LLVM's stand-in for a latency that it does not know. */
enum {
    UNKNOWN_LATENCY = 100
};

static bool matches(const json_t *entry, const char *key, const char *pattern)
{
    return fnmatch(pattern, json_text(entry, key, ""), FNM_EXTMATCH) == 0;
}

static bool is_locked(const json_t *entry)
{
    return matches(entry, "text", "?(x*[e] )@(lock|rep|repe|repne) *");
}

static bool is_call(const json_t *entry)
{
    return matches(entry, "opcode", "@(CALL*|BL|BLR)");
}

/* A loop's own branch leads to the next instruction, and so is rightly taken for straight code. */
static bool is_taken_branch(const json_t *entry)
{
    return matches(entry, "opcode", "@(JCC_*|JMP*|J?CXZ|LOOP*|RET*|B|Bcc|BR|[CT]B?(N)Z[WX])") &&
           json_is_string(json_object_get(entry, "hex")) &&
           !matches(entry, "llvm_text", "* @(0|#4)");
}

static bool lacks_latency(const json_t *entry)
{
    return json_integer_value(json_object_get(entry, "latency")) == UNKNOWN_LATENCY &&
           !is_call(entry);
}

static const struct {
    bool (*applies)(const json_t *entry);
    const char *code, *detail;
} caveats[] = {
    {is_locked, "prefix_ignored", "the model takes no account of the prefix of"},
    {is_call, "call_not_followed", "the model does not follow the call, and guesses the cost of"},
    {is_taken_branch, "branch_not_followed",
     "the model runs each instruction once a pass, and does not follow"},
    {lacks_latency, "latency_unknown", "the model has only a stand-in of 100 cycles for"},
};

void caveats_add(json_t *prediction, bool is_trace)
{
    json_t *warnings = json_object_get(prediction, "warnings");
    const json_t *model = json_object_get(prediction, "model");
    if (json_is_true(json_object_get(model, "borrowed")))
        json_array_append_new(
            warnings,
            json_pack("{ss so}", "code", "borrowed_model", "detail",
                      json_sprintf("the model is borrowed: LLVM %s predicts %s as if it were %s",
                                   json_text(model, "llvm_version", ""),
                                   json_text(model, "cpu", ""),
                                   json_text(model, "borrowed_from", ""))));
    for (size_t i = 0; i < COUNT_OF(caveats); i++) {
        if (is_trace && caveats[i].applies == is_taken_branch)
            continue;
        size_t place;
        json_t *entry;
        json_array_foreach (json_object_get(prediction, "listing"), place, entry) {
            if (!caveats[i].applies(entry))
                continue;
            json_array_append_new(warnings, json_pack("{ss so}", "code", caveats[i].code, "detail",
                                                      json_sprintf("%s `%s`", caveats[i].detail,
                                                                   json_text(entry, "text", ""))));
            break;
        }
    }
}
