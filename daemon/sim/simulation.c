#include "sim/simulation.h"

#include <stdlib.h>

void simulation_free(struct simulation *simulation)
{
    for (size_t i = 0; i < simulation->instruction_count; i++)
        free(simulation->instructions[i].pressure);
    free(simulation->instructions);
    free(simulation->units);
    free(simulation->bottleneck.units);
    free(simulation->bottleneck.chain);
    free(simulation->buffers.items);
    free(simulation->dispatched.cycles);
    free(simulation->issued.cycles);
    free(simulation->retired.cycles);
    free(simulation->register_files);
    free(simulation->timeline);
    free(simulation->front_end.delivered.cycles);
    *simulation = (struct simulation){0};
}
