/* How long some uops take on their ports, if they are spread in the best way. */
#pragma once

#include "model/model.h"

/* Start with {0}. */
struct port_load {
    unsigned count;
    struct port_share {
        uint32_t ports;
        double uops;
    } shares[MAX_MODEL_PORT_SETS + 1];
};

void port_load_add(struct port_load *load, uint32_t ports, double uops);
void port_load_add_class(struct port_load *load, const struct model *model,
                         const struct form_class *class, double times);

/* `busiest`, unless it is NULL, gets the ports that take that long. */
double port_load_cycles(const struct port_load *load, uint32_t *busiest);
