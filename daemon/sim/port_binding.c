/* The ports take turns, but one that has had fewer uops comes first. Timing does not show a core's
 * own rule. This one repeats the conflicts that chains of simple instructions meet. */
#include "sim/port_binding.h"

#include <sys/param.h>

enum {
    /* A port that was idle for long does not get all uops until it has caught up. */
    MOST_ARREARS = 1
};

static uint8_t bind(struct port_binder *binder, uint32_t ports)
{
    unsigned best = __builtin_ctz(ports), most = 0;
    for (uint32_t rest = ports; rest; rest &= rest - 1) {
        unsigned port = __builtin_ctz(rest);
        if (binder->given[port] != binder->given[best] ? binder->given[port] < binder->given[best]
                                                       : binder->turns[port] < binder->turns[best])
            best = port;
        most = MAX(most, binder->given[port]);
    }
    binder->given[best]++;
    most = MAX(most, binder->given[best]);
    binder->turns[best] = ++binder->turn;
    for (uint32_t rest = ports; rest && most > MOST_ARREARS; rest &= rest - 1)
        binder->given[__builtin_ctz(rest)] =
            MAX(binder->given[__builtin_ctz(rest)], most - MOST_ARREARS);
    return best;
}

void port_binder_bind(struct port_binder *binder, struct flight *each)
{
    const struct sim_instruction *instruction = each->instruction;
    for (unsigned i = 0; i < instruction->uop_count; i++) {
        uint32_t ports = instruction->uop_ports[i];
        /* The two halves of one instruction stay together. */
        bool follows = i == 1 && instruction->uop_count == 2 && ports == instruction->uop_ports[0];
        each->ports[i] = follows ? each->ports[0] : ports ? bind(binder, ports) : 0;
    }
}
