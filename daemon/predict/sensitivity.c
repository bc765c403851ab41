#include "predict/sensitivity.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/port_load.h"
#include "predict/relaxation.h"
#include "sim/statistics.h"

enum {
    MOST_RELAXATIONS = 24,
    MOST_LATENCIES = 6,
};

/* A relaxation must gain this much to name the limit. */
static const double CLEAR_GAIN = 0.97;
/* Where none does, two things hold the code up at once, and one that is this busy is named. */
static const double SATURATED = 0.9;
/* What could account for less of the time is not tried. */
static const double LEAST_SHARE = 0.5;
static const double FREQUENT = 0.05;
/* Ranks for what has no bound of its own: after any resource that is at least so busy. */
static const double RANK_OF_CHAIN = 0.95, RANK_OF_SUSPECT = 0.93, RANK_OF_QUEUE = 0.7;

struct inquiry {
    const struct sim_code *code;
    const double *parameters;
    struct prediction *prediction;
    struct relaxation items[MOST_RELAXATIONS];
    size_t count;
};

__attribute__((format(printf, 5, 6))) static void suspect(struct inquiry *inquiry,
                                                          enum relaxation_kind kind,
                                                          unsigned subject, double share,
                                                          const char *format, ...)
{
    struct relaxation relaxation = {kind, .subject = subject, .share = share};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(relaxation.what.text, sizeof relaxation.what.text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < inquiry->count; i++)
        if (strcmp(inquiry->items[i].what.text, relaxation.what.text) == 0)
            return;
    if (share < LEAST_SHARE || inquiry->count == MOST_RELAXATIONS)
        return;
    size_t place = inquiry->count++;
    for (; place && inquiry->items[place - 1].share < share; place--)
        inquiry->items[place] = inquiry->items[place - 1];
    inquiry->items[place] = relaxation;
}

static void suspect_ports(struct inquiry *inquiry)
{
    const struct sim_code *code = inquiry->code;
    struct port_load load;
    load.count = 0;
    for (const struct sim_instruction *each = code->instructions;
         each < code->instructions + code->count; each++) {
        port_load_add(&load, each->load_ports, 1);
        port_load_add(&load, each->store_ports, 1);
        for (unsigned i = 0; i < each->uop_count; i++)
            port_load_add(&load, each->uop_ports[i], 1);
    }
    /* The busiest ports, and then the busiest of those that are left. */
    for (uint32_t ports = 1; ports;) {
        double share = port_load_cycles(&load, &ports) / inquiry->prediction->cycles;
        if (ports)
            suspect(inquiry, RELAX_PORTS, ports, share, "ports %.50s",
                    model_name_ports(code->model, ports).text);
        for (unsigned i = 0; i < load.count; i++)
            if (!(load.shares[i].ports & ~ports))
                load.shares[i].uops = 0;
    }
}

static void suspect_chain(struct inquiry *inquiry)
{
    const struct simulation *simulation = &inquiry->prediction->simulation;
    const struct bottleneck *bottleneck = &simulation->bottleneck;
    size_t before = inquiry->count;
    for (size_t i = 1; i < bottleneck->chain_length && inquiry->count < before + MOST_LATENCIES;
         i++) {
        const struct chain_step *step = &bottleneck->chain[i];
        const struct sim_instruction *instruction = &inquiry->code->instructions[step->instruction];
        const char *form = instruction->usage->form;
        if (step->waits_for == WAIT_MEMORY)
            suspect(inquiry, RELAX_FORWARDING, 0, RANK_OF_CHAIN, "store_forwarding");
        if (instruction->longest_delay)
            suspect(inquiry, RELAX_LATENCY, step->instruction, RANK_OF_CHAIN, "latency of %.*s",
                    (int)form_mnemonic_length(form), form);
    }
    if (simulation->evidence.chain_has_load)
        suspect(inquiry, RELAX_LOAD_LATENCY, 0, RANK_OF_CHAIN, "load_latency");
}

static void list_suspects(struct inquiry *inquiry)
{
    const struct sim_code *code = inquiry->code;
    const struct simulation *simulation = &inquiry->prediction->simulation;
    const struct limit_evidence *evidence = &simulation->evidence;
    double cycles = inquiry->prediction->cycles;
    suspect_ports(inquiry);
    suspect(inquiry, RELAX_WIDTH, RENAME_WIDTH,
            simulation_uops_per_pass(simulation) / simulation->totals.dispatch_width / cycles,
            "width");
    for (size_t i = 0; i < code->unit_count; i++) {
        const struct unit_use *unit = &simulation->units[code->model->port_count + i];
        suspect(inquiry, RELAX_UNIT, i, unit->amount / cycles, "%s%s",
                code->units[i]->unit == SERIAL_OWN ? "rate of " : "", unit->name.text);
    }
    suspect_chain(inquiry);
    if (evidence->has_failed_forwarding)
        suspect(inquiry, RELAX_FAILED_FORWARDING, 0, RANK_OF_SUSPECT, "failed_forwarding");
    if (evidence->commit_wait > 2)
        suspect(inquiry, RELAX_STORE_COMMIT, 0, RANK_OF_SUSPECT, "store_commit");
    if (simulation->front_end.starved > FREQUENT * simulation->totals.cycles)
        suspect(inquiry, RELAX_FRONT_END, 0, RANK_OF_SUSPECT, "front_end");
    if (evidence->has_forwarding)
        suspect(inquiry, RELAX_FORWARDING, 0, RANK_OF_QUEUE + 0.1, "store_forwarding");
    for (enum queue_kind kind = 0; kind < QUEUE_KINDS; kind++)
        if (evidence->stall_shares[kind] > FREQUENT)
            suspect(inquiry, RELAX_QUEUE, QUEUE_PARAMETER(kind), RANK_OF_QUEUE, "%s",
                    parameter_descriptions[QUEUE_PARAMETER(kind)].name);
}

static struct limit chain_limit(const struct inquiry *inquiry)
{
    const struct bottleneck *bottleneck = &inquiry->prediction->simulation.bottleneck;
    struct limit limit = {.kind = LIMIT_CHAIN};
    for (size_t i = 1; i < bottleneck->chain_length; i++) {
        const struct chain_step *step = &bottleneck->chain[i];
        const char *form = inquiry->code->usages[step->instruction].form;
        const char *value = *step->name.text ? step->name.text : "memory";
        names_add_once(&limit.mnemonics, form, form_mnemonic_length(form));
        names_add_once(&limit.names, value, strlen(value));
    }
    return limit;
}

static struct limit port_limit(const struct inquiry *inquiry, const struct relaxation *cause)
{
    const struct simulation *simulation = &inquiry->prediction->simulation;
    size_t port_count = inquiry->code->model->port_count;
    struct limit limit = {LIMIT_PORT, .share = fmin(cause->share, 1)};
    for (size_t i = 0; i < simulation->unit_count; i++)
        if (cause->kind == RELAX_UNIT ? i == port_count + cause->subject
                                      : i < port_count && cause->subject >> i & 1)
            *APPEND(limit.names.items, limit.names.count) = simulation->units[i].name;
    return limit;
}

static struct limit limit_of(const struct inquiry *inquiry, const struct relaxation *cause)
{
    const struct simulation *simulation = &inquiry->prediction->simulation;
    struct limit limit = {.kind = LIMIT_MEMORY};
    if (cause->kind == RELAX_WIDTH)
        return (struct limit){.kind = LIMIT_FRONT_END};
    if (cause->kind == RELAX_PORTS || cause->kind == RELAX_UNIT)
        return port_limit(inquiry, cause);
    if (cause->share == RANK_OF_CHAIN)
        return chain_limit(inquiry);
    if (cause->kind == RELAX_QUEUE) {
        enum queue_kind kind = cause->subject - REORDER_BUFFER;
        return (struct limit){LIMIT_QUEUE, .queue = stall_of_queue(kind),
                              .share = simulation->evidence.stall_shares[kind]};
    }
    const char *name =
        cause->kind == RELAX_FRONT_END ? simulation->front_end.source : cause->what.text;
    limit.kind = cause->kind == RELAX_FRONT_END ? LIMIT_DELIVERY : LIMIT_MEMORY;
    names_add_once(&limit.names, name, strlen(name));
    return limit;
}

static int by_cycles(const void *a, const void *b)
{
    const struct relaxed_cycles *left = a, *right = b;
    return left->cycles != right->cycles
               ? (left->cycles > right->cycles) - (left->cycles < right->cycles)
               : strcmp(left->what.text, right->what.text);
}

void sensitivity_find(const struct sim_code *code, const double *parameters, bool tries_all,
                      struct prediction *prediction)
{
    struct inquiry inquiry = {code, parameters, .prediction = prediction};
    list_suspects(&inquiry);
    const struct relaxation *cause = NULL;
    for (size_t i = 0; i < inquiry.count && (tries_all || !cause); i++) {
        double cycles = relaxation_simulate(&inquiry.items[i], code, parameters);
        *APPEND(prediction->sensitivity, prediction->sensitivity_count) =
            (struct relaxed_cycles){inquiry.items[i].what, fmin(cycles, prediction->cycles)};
        if (!cause && cycles < CLEAR_GAIN * prediction->cycles)
            cause = &inquiry.items[i];
    }
    if (!cause && inquiry.count && inquiry.items->share >= SATURATED)
        cause = inquiry.items;
    if (cause)
        prediction->limit = limit_of(&inquiry, cause);
    if (prediction->sensitivity_count)
        qsort(prediction->sensitivity, prediction->sensitivity_count,
              sizeof *prediction->sensitivity, by_cycles);
}
