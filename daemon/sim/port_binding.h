/* Some cores choose a computing uop's port as they dispatch it, before they know when it will be
 * ready. It may then wait for that port while another is free. */
#pragma once

#include "sim/machine.h"

/* Start with {0}. */
struct port_binder {
    uint32_t given[MAX_MODEL_PORTS];       /* uops, with old differences forgotten */
    uint32_t turns[MAX_MODEL_PORTS], turn; /* when each last got one */
};

/* Sets the flight's ports. */
void port_binder_bind(struct port_binder *binder, struct flight *each);
