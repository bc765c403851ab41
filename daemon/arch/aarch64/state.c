/* Which initial state lets a snippet run, from the roles that its registers play. */
#include "arch/state.h"

#include <stdlib.h>

#include "arch/aarch64/effect.h"
#include "arch/aarch64/encode.h"
#include "arch/dataflow.h"
#include "arch/layout.h"

enum {
    SMALL_INDEX = 0,
    SMALL_STRIDE = 64,
    LARGEST_SCALE = 8,
};

static struct demand demand_before_all(const struct analysis *analysis, struct demand demand)
{
    for (size_t i = analysis->count; i-- > 0;)
        demand = demand_before(&analysis->effects[i], demand);
    return demand;
}

static uint64_t bytes_walked(const struct effect *effect, struct demand after)
{
    uint64_t step = effect->step + (effect->addend || !effect->step ? SMALL_STRIDE : 0);
    return step * (effect->written & after.base ? 1 : LARGEST_SCALE);
}

/* Goes backward through the code twice, since one pass follows another. */
static struct demand trace_addresses(const struct analysis *analysis, struct initial_state *state)
{
    struct demand demand = demand_before_all(analysis, (struct demand){0});
    uint32_t moving = dataflow_self_dependent(analysis->effects, analysis->count);
    bool stores = false, follows = false;
    for (size_t i = analysis->count; i-- > 0;) {
        const struct effect *effect = &analysis->effects[i];
        if (effect->loads) {
            state->chasing |= effect->written & demand.base;
            follows |= effect->written & any_of(demand);
        }
        if (effect->written & moving & any_of(demand))
            state->walked_bytes += bytes_walked(effect, demand);
        stores |= effect->stores;
        demand = demand_before(effect, demand);
    }
    state->stores_and_chases = stores && follows;
    state->walking = moving & any_of(demand) & ~state->chasing;
    state->walked_bytes *= state->walking != 0;
    return demand;
}

static uint64_t general_value(unsigned number, struct demand demand)
{
    uint32_t bit = 1U << number;
    if (demand.base & bit || number == A64_SP)
        return scratch_pointer(number);
    if (demand.index & bit)
        return SMALL_INDEX;
    /* Any other may still reach an address, by way of memory. */
    return demand.stride & bit ? SMALL_STRIDE : scratch_pointer(number);
}

static bool has_branches(struct code code)
{
    for (size_t at = 0; at + A64_WORD_BYTES <= code.size; at += A64_WORD_BYTES) {
        enum flow flow = arch_reach(code, at).flow;
        if (flow != FLOW_ONWARD && flow != FLOW_PADDING)
            return true;
    }
    return false;
}

void arch_choose_state(struct code code, struct code setup, struct initial_state *state)
{
    *state = (struct initial_state){.instruction_count = code.size / A64_WORD_BYTES,
                                    .vector_bytes = A64_NEON_BYTES,
                                    .cut_short = (code.size | setup.size) % A64_WORD_BYTES != 0};
    struct analysis of_setup = analyse_effects(setup, state);
    struct analysis analysis = analyse_effects(code, state);
    struct demand demand = demand_before_all(&of_setup, trace_addresses(&analysis, state));
    for (unsigned number = 0; number < A64_REGISTERS; number++)
        state->general[number] = general_value(number, demand);
    state->has_branches = has_branches(code);
    dataflow_classify(analysis.effects, analysis.count, demand, state);
    state->uses_doubles = analysis.has_doubles && !analysis.has_floats;
    state->loop_register = free_register(state->general_used);
    free(of_setup.effects);
    free(analysis.effects);
}
