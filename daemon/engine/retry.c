#include "engine/retry.h"

#include <sys/param.h>

unsigned retry_patience_ms(const struct retry *retry, unsigned budget_ms)
{
    /* After a restart with a lower limit, more than the budget may have been spent. */
    unsigned left_ms = budget_ms > retry->spent_ms ? budget_ms - retry->spent_ms : 1;
    return MIN(retry->attempts ? retry->patience_ms : FIRST_PATIENCE_MS, left_ms);
}

unsigned retry_stretch(const struct retry *retry, unsigned budget_ms)
{
    unsigned left_ms = budget_ms - MIN(retry->spent_ms, budget_ms);
    return MIN(STRETCH, left_ms / MAX(retry_patience_ms(retry, budget_ms), 1));
}

/* A snippet has shown its own variation in one attempt, and the rare later one that agrees with
 * itself would be a matter of luck. A form's or a loop's result comes from several runs, any of
 * which can spoil it. */
static unsigned most_inherent_doubts(const struct outcome *outcome)
{
    return outcome->result.form || outcome->program.is_native ? MAX_INHERENT_DOUBTS : 1;
}

/* How many times longer the attempt should have been to fit enough rounds; 0 if they fitted. */
static unsigned shortfall(const struct result *result)
{
    uint64_t needed = 2ULL * ENOUGH_CLEAN_ROUNDS * result->passes;
    return result->rounds < needed ? 2 * needed / MAX(result->rounds, 1) : 0;
}

static bool can_afford_noise(const struct noise_account *account, unsigned budget_ms)
{
    return account->wasted_ms <
           MAX(NOISE_ALLOWANCE_MS, budget_ms) + NOISE_ALLOWANCE_PER_ITEM_MS * account->item_count;
}

bool retry_record(struct retry *retry, struct noise_account *account, unsigned budget_ms,
                  const struct outcome *outcome)
{
    const struct result *result = &outcome->result;
    unsigned patience_ms = retry->patience_ms = retry_patience_ms(retry, budget_ms);
    unsigned spent_ms = MAX(patience_ms, outcome->core_ms);
    retry->spent_ms += spent_ms;
    retry->attempts++;
    if (!outcome->succeeded)
        return false;
    if (result->doubt == DOUBT_NONE) {
        account->wasted_ms -= MIN(account->wasted_ms, NOISE_REFUND_MS);
        return false;
    }
    bool has_budget = retry->spent_ms < budget_ms;
    if (result->doubt != DOUBT_DISTURBED)
        return ++retry->inherent_doubts < most_inherent_doubts(outcome) && has_budget;
    if (shortfall(result)) {
        retry->patience_ms *= shortfall(result);
        return has_budget;
    }
    if (retry->attempts > 1)
        account->wasted_ms += spent_ms;
    retry->patience_ms = MAX(patience_ms, MIN(2 * patience_ms, LONGEST_PATIENCE_MS));
    return has_budget && can_afford_noise(account, budget_ms);
}

double retry_merit(const struct outcome *outcome)
{
    if (!outcome->succeeded)
        return MERIT_OF_FAILURE;
    if (outcome->sides)
        return outcome->ratio.trusted ? MERIT_OF_TRUST : MERIT_OF_TRUST - 1;
    return result_merit(&outcome->result);
}
