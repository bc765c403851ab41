#include "arch/dataflow.h"

enum {
    REGISTERS = 32
};

uint32_t dataflow_self_dependent(const struct effect *effects, size_t count)
{
    uint32_t origins[REGISTERS], written = 0, found = 0;
    for (unsigned number = 0; number < REGISTERS; number++)
        origins[number] = 1U << number;
    for (size_t i = 0; i < count; i++) {
        uint32_t sources = 0;
        for (uint32_t rest = effects[i].read; rest; rest &= rest - 1)
            sources |= origins[__builtin_ctz(rest)];
        for (uint32_t rest = effects[i].written; rest; rest &= rest - 1)
            origins[__builtin_ctz(rest)] = sources;
        written |= effects[i].written;
    }
    for (unsigned number = 0; number < REGISTERS; number++)
        found |= origins[number] & written & 1U << number;
    return found;
}

/* The registers that have any part in an address, in this pass or a later one. */
static uint32_t behind_addresses(const struct effect *effects, size_t count)
{
    uint32_t found = 0, before;
    do {
        before = found;
        for (size_t i = count; i-- > 0;)
            found |= effects[i].base | effects[i].index |
                     (effects[i].written & found ? effects[i].read : 0);
    } while (found != before);
    return found;
}

void dataflow_classify(const struct effect *effects, size_t count, struct demand demand,
                       struct initial_state *state)
{
    uint32_t evolving = dataflow_self_dependent(effects, count);
    uint32_t addressing = behind_addresses(effects, count), scrambled = 0;
    bool loads = false, stores = false;
    for (size_t i = 0; i < count; i++) {
        scrambled |= effects[i].scrambles ? effects[i].written : 0;
        loads |= effects[i].loads;
        stores |= effects[i].stores;
    }
    state->feeds_branches = state->has_branches ? evolving & ~addressing : 0;
    state->random_indices = evolving & addressing & scrambled & ~demand.base & ~state->chasing;
    state->loads_and_stores = loads && stores;
}
