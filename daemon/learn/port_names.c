/* Names the ports: as the mapping does where its blockers fit, and otherwise by what uses them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "learn/learner.h"

/* The ports of a form that has one uop, or else 0. */
static uint32_t only_ports(const struct learner *learner, const char *spelling)
{
    struct form_facts facts;
    const struct learnt_form *form =
        arch_form_find(spelling, &facts) ? learner_find(learner, facts.name) : NULL;
    if (!form || form_class_uops(&form->class) != 1)
        return 0;
    const struct form_class *class = &form->class;
    int set = class->use_count            ? class->uses->set
              : class->load_set != NO_SET ? class->load_set
                                          : class->store_set;
    return learner->model->sets[set].ports;
}

/* A port is the mapping's if the same blockers use both. */
static void take_mapped_names(struct learner *learner, const struct port_map *map)
{
    uint32_t own_users[MAX_MODEL_PORTS] = {0}, mapped_users[MAX_PORTS] = {0};
    for (size_t i = 0; i < map->blocker_count; i++) {
        uint32_t ports = only_ports(learner, map->blockers[i].form);
        if (__builtin_popcount(ports) != __builtin_popcountll(map->blockers[i].ports))
            continue;
        for (unsigned port = 0; port < MAX_MODEL_PORTS; port++)
            own_users[port] |= (ports >> port & 1) << i;
        for (unsigned port = 0; port < MAX_PORTS; port++)
            mapped_users[port] |= (uint32_t)(map->blockers[i].ports >> port & 1) << i;
    }
    for (unsigned own = 0; own < learner->model->port_count; own++) {
        unsigned mapped = 0;
        while (mapped < MAX_PORTS && mapped_users[mapped] != own_users[own])
            mapped++;
        if (!own_users[own] || mapped == MAX_PORTS)
            continue;
        mapped_users[mapped] = 0;
        snprintf(learner->model->ports[own].text, sizeof(struct model_name), "%.20s%.1s",
                 map->prefix, port_names(1ULL << mapped).text);
    }
}

static const char *prefix_by_use(const struct learner *learner, unsigned port)
{
    const struct model *model = learner->model;
    bool computes = false, accesses = false, is_vector = false;
    for (unsigned set = 0; set < model->set_count; set++) {
        const struct learnt_form *blocker = learner_find(learner, model->sets[set].blocker);
        if (!blocker || !(model->sets[set].ports >> port & 1))
            continue;
        const struct form_facts *facts = &blocker->facts;
        accesses |= facts->loads || facts->stores;
        is_vector |= facts->vector_bits || facts->uses_masks;
        computes |= !facts->vector_bits && !facts->uses_masks && facts->has_output &&
                    !facts->loads && !facts->stores;
    }
    return computes ? "ALU" : accesses ? "MEM" : is_vector ? "VEC" : "BR";
}

static bool is_taken(const struct model *model, const char *name)
{
    for (unsigned port = 0; port < model->port_count; port++)
        if (strcmp(model->ports[port].text, name) == 0)
            return true;
    return false;
}

static void name_by_use(struct learner *learner, unsigned port)
{
    struct model_name name;
    unsigned number = 0;
    do
        snprintf(name.text, sizeof name.text, "%s%.1s", prefix_by_use(learner, port),
                 port_names(1ULL << number++).text);
    while (is_taken(learner->model, name.text));
    learner->model->ports[port] = name;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void sort_ports(struct model *model)
{
    struct model_name old[MAX_MODEL_PORTS];
    memcpy(old, model->ports, sizeof old);
    qsort(model->ports, model->port_count, sizeof *model->ports, by_text);
    for (struct model_port_set *set = model->sets; set < model->sets + model->set_count; set++) {
        uint32_t moved = 0;
        for (unsigned port = 0; port < model->port_count; port++)
            for (unsigned place = 0; set->ports >> port & 1 && place < model->port_count; place++)
                moved |= (uint32_t)(strcmp(old[port].text, model->ports[place].text) == 0) << place;
        set->ports = moved;
    }
}

void learn_port_names(struct learner *learner)
{
    struct model *model = learner->model;
    if (learner->learning->port_names)
        take_mapped_names(learner, learner->learning->port_names);
    for (unsigned port = 0; port < model->port_count; port++)
        if (!*model->ports[port].text)
            name_by_use(learner, port);
    sort_ports(model);
    for (unsigned set = 0; set < model->set_count; set++)
        model->sets[set].name = model_name_ports(model, model->sets[set].ports);
}
