#include "engine/counter_proofs.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "engine/counter_check.h"

enum {
    /* A counter is blamed only if it fails every time, and gets another chance later. */
    ATTEMPTS = 3,
    RETRY_SECONDS = 60,
    NOISY_RETRY_SECONDS = 2,
};

static void drop_checks(struct snippet_proof *proof)
{
    while (proof->check_count)
        counter_check_free(&proof->checks[--proof->check_count]);
    free(TAKE(proof->checks));
}

void counter_proofs_free(struct counter_proofs *proofs)
{
    for (size_t i = 0; i < proofs->count; i++)
        drop_checks(&proofs->snippets[i]);
    free(proofs->snippets);
    *proofs = (struct counter_proofs){0};
}

static bool checks_basics(const struct verification *snippet, const struct mapping *mapping)
{
    bool found = false;
    for (size_t i = 0; i < snippet->expectation_count; i++) {
        const char *counter = snippet->expectations[i].counter;
        found |= strcmp(counter, "cycles") == 0;
        for (size_t j = 0; j < mapping->validation.count; j++)
            found |= strcmp(counter, mapping->validation.items[j].name) == 0;
    }
    return found;
}

/* Keeps each counter's best check. Returns whether any is still wrong. */
static bool take_outcome(struct snippet_proof *proof, const struct verification *snippet,
                         const struct outcome *outcome)
{
    bool has_fault = false;
    for (size_t i = 0; i < snippet->expectation_count; i++) {
        if (i == proof->check_count)
            APPEND(proof->checks, proof->check_count)->verdict = COUNTER_WRONG;
        if (proof->checks[i].verdict == COUNTER_WRONG) {
            counter_check_free(&proof->checks[i]);
            proof->checks[i] =
                counter_check_make(snippet, &snippet->expectations[i], outcome, true);
        }
        has_fault |= proof->checks[i].verdict == COUNTER_WRONG && proof->checks[i].is_counted;
    }
    return has_fault;
}

static bool has_passed(const struct snippet_proof *proof)
{
    for (size_t i = 0; i < proof->check_count; i++)
        if (proof->checks[i].verdict == COUNTER_WRONG)
            return false;
    return true;
}

static void prove(struct snippet_proof *proof, const struct verification *snippet,
                  snippet_runner *run, void *context)
{
    drop_checks(proof);
    bool has_fault = true, was_quiet = false;
    for (int attempt = 0; has_fault && attempt < ATTEMPTS; attempt++) {
        __attribute__((cleanup(outcome_free))) struct outcome outcome = {0};
        run(context, snippet, &outcome);
        if (outcome_was_cut_short(&outcome))
            return;
        has_fault = take_outcome(proof, snippet, &outcome);
        was_quiet |= outcome.result.doubt != DOUBT_DISTURBED;
    }
    int64_t retry_ns = (was_quiet ? RETRY_SECONDS : NOISY_RETRY_SECONDS) * NS_PER_SECOND;
    proof->due_ns = has_passed(proof) ? INT64_MAX : clock_now_ns() + retry_ns;
}

void counter_proofs_update(struct counter_proofs *proofs, const struct mapping *mapping,
                           bool wants_all, snippet_runner *run, void *context)
{
    if (!mapping || strcmp(proofs->mapping_hash, mapping->hash) != 0 ||
        proofs->address != (uintptr_t)mapping)
        counter_proofs_free(proofs);
    if (!mapping)
        return;
    if (!proofs->snippets) {
        memcpy(proofs->mapping_hash, mapping->hash, sizeof mapping->hash);
        proofs->address = (uintptr_t)mapping;
        proofs->count = mapping->verification_count;
        proofs->snippets = xcalloc(proofs->count + 1, sizeof *proofs->snippets);
    }
    for (size_t i = 0; i < proofs->count; i++)
        if (clock_now_ns() >= proofs->snippets[i].due_ns &&
            (wants_all || checks_basics(&mapping->verifications[i], mapping)))
            prove(&proofs->snippets[i], &mapping->verifications[i], run, context);
}

/* With NULL, of any counter. */
static const struct counter_check *find_check(const struct counter_proofs *proofs,
                                              const char *counter,
                                              bool (*fits)(const struct counter_check *))
{
    for (size_t i = 0; i < proofs->count; i++) {
        const struct snippet_proof *proof = &proofs->snippets[i];
        for (const struct counter_check *check = proof->checks;
             check < proof->checks + proof->check_count; check++)
            if ((!counter || strcmp(check->counter, counter) == 0) && fits(check))
                return check;
    }
    return NULL;
}

/* One that could not be read at all says so for itself, in each job. */
static bool miscounts(const struct counter_check *check)
{
    return check->verdict == COUNTER_WRONG && check->is_counted;
}

static bool shows_life(const struct counter_check *check)
{
    return check->verdict != COUNTER_WRONG && check->count > 0;
}

static bool shows_silence(const struct counter_check *check)
{
    return miscounts(check) && check->count == 0;
}

const struct counter_check *counter_proofs_find_fault(const struct counter_proofs *proofs,
                                                      const char *counter)
{
    return find_check(proofs, counter, miscounts);
}

bool counter_proofs_show_life(const struct counter_proofs *proofs, const char *counter)
{
    return find_check(proofs, counter, shows_life);
}

bool counter_proofs_show_silence(const struct counter_proofs *proofs)
{
    return find_check(proofs, NULL, shows_silence);
}
