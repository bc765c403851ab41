#include "predict/caveats.h"

#include <fnmatch.h>

#include "base/memory.h"
#include "predict/model_units.h"

/* LLVM's stand-in for a latency that it does not know. */
enum {
    UNKNOWN_LATENCY = 100
};

static bool matches(const char *text, const char *pattern)
{
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

static bool is_locked(const struct block *block, size_t i)
{
    return matches(block->listing.items[i].text, "?(x*[e] )@(lock|rep|repe|repne) *");
}

static bool is_call(const struct block *block, size_t i)
{
    return matches(block->llvm[i].opcode, "@(CALL*|BL|BLR)");
}

/* A loop's own branch leads to the next instruction, and so is rightly taken for straight code. */
static bool is_taken_branch(const struct block *block, size_t i)
{
    return matches(block->llvm[i].opcode,
                   "@(JCC_*|JMP*|J?CXZ|LOOP*|RET*|B|Bcc|BR|[CT]B?(N)Z[WX])") &&
           block->listing.items[i].length && !matches(block->llvm[i].text, "* @(0|#4)");
}

static bool lacks_latency(const struct block *block, size_t i)
{
    const struct simulation *simulation = &block->prediction->simulation;
    return i < simulation->instruction_count &&
           simulation->instructions[i].latency == UNKNOWN_LATENCY && !is_call(block, i);
}

static const struct caveat {
    bool (*applies)(const struct block *block, size_t i);
    const char *code, *detail;
} caveats[] = {
    {is_locked, "prefix_ignored", "the model takes no account of the prefix of"},
    {is_call, "call_not_followed", "the model does not follow the call, and guesses the cost of"},
    {is_taken_branch, "branch_not_followed",
     "the model runs each instruction once per iteration, and does not follow"},
    {lacks_latency, "latency_unknown", "the model has only a stand-in of 100 cycles for"},
};

static void add_first(const struct caveat *caveat, const struct block *block,
                      struct notes *warnings)
{
    size_t i = 0;
    while (i < block->listing.count && !caveat->applies(block, i))
        i++;
    if (i < block->listing.count)
        notes_add(warnings, caveat->code, "%s `%s`", caveat->detail, block->listing.items[i].text);
}

void caveats_add(const struct block *block, const char *llvm_version, bool is_trace,
                 struct notes *warnings)
{
    const char *lender = model_lender(block);
    if (lender)
        notes_add(warnings, "borrowed_model", "LLVM %s has no model of %s, and uses that of %s",
                  llvm_version, block->scenario->mapping->name, lender);
    for (size_t i = 0; i < COUNT_OF(caveats); i++)
        if (!is_trace || caveats[i].applies != is_taken_branch)
            add_first(&caveats[i], block, warnings);
}
