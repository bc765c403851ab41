/* The listener that counts each instruction's uops on each port. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "sim/statistics.h"

struct pressure {
    struct listener listener;
    uint32_t issues[][MAX_MODEL_PORTS];
};

static void hear(struct listener *listener, const struct machine *machine, enum event_kind kind,
                 const struct flight *each, unsigned port)
{
    (void)kind;
    ((struct pressure *)listener)->issues[each->instruction - machine->code->instructions][port]++;
}

struct listener *pressure_listen(const struct sim_code *code)
{
    struct pressure *self = xcalloc(1, sizeof *self + code->count * sizeof *self->issues);
    self->listener = (struct listener){1U << EVENT_ISSUED, .hear = hear};
    return &self->listener;
}

struct name serial_unit_name(const struct sim_code *code, size_t unit)
{
    struct name name;
    size_t user = 0;
    while (code->instructions[user].class != code->units[unit])
        user++;
    if (code->units[unit]->unit == SERIAL_OWN)
        snprintf(name.text, sizeof name.text, "%.63s", code->usages[user].form);
    else
        snprintf(name.text, sizeof name.text, "%s",
                 serial_unit_names[code->units[unit]->unit - SERIAL_DIVIDER]);
    return name;
}

static void add_units(const struct sim_code *code, struct simulation *simulation)
{
    const struct model *model = code->model;
    simulation->unit_count = model->port_count + code->unit_count;
    simulation->units = xcalloc(simulation->unit_count + 1, sizeof *simulation->units);
    for (unsigned i = 0; i < model->port_count; i++)
        COPY_TEXT(simulation->units[i].name.text, model->ports[i].text);
    for (size_t i = 0; i < code->unit_count; i++)
        simulation->units[model->port_count + i].name = serial_unit_name(code, i);
}

static struct instruction_use use_of(const struct sim_code *code, const double *parameters,
                                     const struct sim_instruction *instruction)
{
    return (struct instruction_use){
        .uops = sim_slots(instruction, parameters),
        .latency = form_class_longest_latency(instruction->class) +
                   (instruction->loads ? parameters[LOAD_LATENCY] : 0),
        .throughput = round(100 * model_throughput(code->model, instruction->class)) / 100,
        .may_load = instruction->loads,
        .may_store = instruction->stores,
        .has_side_effects = instruction->usage->is_barrier};
}

/* The run ends with passes in flight, so the counts give only each port's share. */
static void spread(const uint32_t issues[MAX_MODEL_PORTS], const struct sim_code *code,
                   const struct sim_instruction *instruction, double *pressure)
{
    double issued = 0,
           uops = instruction->uop_count + !!instruction->load_ports + !!instruction->store_ports;
    for (unsigned port = 0; port < code->model->port_count; port++)
        issued += issues[port];
    for (unsigned port = 0; issued && port < code->model->port_count; port++)
        pressure[port] = uops * issues[port] / issued;
    if (instruction->unit != NO_UNIT)
        pressure[code->model->port_count + instruction->unit] = instruction->unit_cycles;
}

void pressure_finish(struct listener *listener, const struct sim_code *code,
                     const double *parameters, struct simulation *simulation)
{
    AUTO_FREE struct pressure *self = (struct pressure *)listener;
    add_units(code, simulation);
    simulation->instruction_count = code->count;
    simulation->instructions = xcalloc(code->count, sizeof *simulation->instructions);
    for (size_t i = 0; i < code->count; i++) {
        struct instruction_use *use = &simulation->instructions[i];
        *use = use_of(code, parameters, &code->instructions[i]);
        use->pressure = xcalloc(simulation->unit_count + 1, sizeof *use->pressure);
        spread(self->issues[i], code, &code->instructions[i], use->pressure);
        for (size_t unit = 0; unit < simulation->unit_count; unit++) {
            simulation->units[unit].amount += use->pressure[unit];
            use->pressure[unit] = round(100 * use->pressure[unit]) / 100;
        }
    }
    struct totals *totals = &simulation->totals;
    double bound = simulation_uops_per_pass(simulation) / totals->dispatch_width;
    for (size_t unit = 0; unit < simulation->unit_count; unit++) {
        simulation->units[unit].amount = round(100 * simulation->units[unit].amount) / 100;
        bound = fmax(bound, simulation->units[unit].amount);
    }
    totals->block_throughput = bound;
}
