/* The time is the most, over all unions of the sets, that the uops confined to a union need. */
#include "model/port_load.h"

#include "base/memory.h"

enum {
    /* Only a file made to have more would, and it then gets a lower bound. */
    MAX_UNIONS = 512
};

void port_load_add(struct port_load *load, uint32_t ports, double uops)
{
    unsigned i = 0;
    while (i < load->count && load->shares[i].ports != ports)
        i++;
    if (!ports || i == COUNT_OF(load->shares))
        return;
    if (i == load->count)
        load->shares[load->count++] = (struct port_share){ports, 0};
    load->shares[i].uops += uops;
}

void port_load_add_class(struct port_load *load, const struct model *model,
                         const struct form_class *class, double times)
{
    if (class->load_set != NO_SET)
        port_load_add(load, model->sets[class->load_set].ports, times);
    if (class->store_set != NO_SET)
        port_load_add(load, model->sets[class->store_set].ports, times);
    for (unsigned i = 0; i < class->use_count; i++)
        port_load_add(load, model->sets[class->uses[i].set].ports, times * class->uses[i].uops);
}

static void add_union(uint32_t unions[MAX_UNIONS], unsigned *count, uint32_t ports)
{
    unsigned i = 0;
    while (i < *count && unions[i] != ports)
        i++;
    if (i == *count && i < MAX_UNIONS)
        unions[(*count)++] = ports;
}

/* Sets that do not overlap need not be joined, since one of them is at least as busy as both. */
double port_load_cycles(const struct port_load *load, uint32_t *busiest)
{
    uint32_t unions[MAX_UNIONS], worst = 0;
    unsigned count = 0;
    double most = 0;
    for (unsigned i = 0; i < load->count; i++)
        unions[count++] = load->shares[i].ports;
    for (unsigned next = 0; next < count; next++) {
        uint32_t ports = unions[next];
        double uops = 0;
        for (const struct port_share *share = load->shares; share < load->shares + load->count;
             share++) {
            if (!(share->ports & ~ports))
                uops += share->uops;
            else if (share->ports & ports)
                add_union(unions, &count, ports | share->ports);
        }
        if (uops / __builtin_popcount(ports) > most) {
            most = uops / __builtin_popcount(ports);
            worst = ports;
        }
    }
    if (busiest)
        *busiest = worst;
    return most;
}
