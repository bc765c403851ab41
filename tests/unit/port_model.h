/* A model of an out-of-order core, as a timer. It has the habits that mislead port inference on
 * Intel's cores: a uop gets its port when it is renamed, by counts that are a cycle old, and two
 * results cannot leave one port in the same cycle. */
#pragma once

#include "arch/x86_64/forms/form.h"
#include "forms/experiment_timer.h"
#include "helpers.h"

enum {
    MODEL_UOPS = 4000,
    MODEL_CYCLES = 32 * MODEL_UOPS,
    MOST_SOURCES = 8,
    CLEARLY_BUSIER = 3,
};

/* `uops` is like "23:5 &0156:1": the ports and the latency of each, in a chain. One with & shares
 * the slot of the one before, "-" needs no port, and "0:14/4" holds the divider for four cycles. */
struct made_up_form {
    const char *name, *uops, *expected;
};

struct port_model {
    unsigned width, scheduler, reorder_buffer;
    const struct made_up_form *forms; /* ends with a NULL name */
    const struct port_map *counters;  /* NULL without a PMU */
    double slowdown;                  /* of every timing, as a fraction */
};

struct model_uop {
    uint64_t ports;
    unsigned latency, divider, port;
    bool fused;
    int sources[MOST_SOURCES];
    unsigned source_count;
    unsigned done; /* the cycle; 0 until it has been dispatched */
    unsigned retired;
};

struct model_run {
    const struct port_model *core;
    struct model_uop uops[2 * MODEL_UOPS];
    unsigned count, renamed, retired, cycle, divider_free;
    int writers[ZYDIS_REGISTER_MAX_VALUE + 1]; /* of each register: a uop's number, plus one */
    unsigned waiting[MAX_PORTS];
    uint64_t results[MODEL_CYCLES]; /* the ports that deliver one in each cycle */
};

static const char *uops_of(const struct port_model *core, const struct decoded *decoded)
{
    struct spelling spelling;
    char name[FORM_NAME_BYTES];
    spelling_of(decoded, &spelling);
    spelling_write(&spelling, name);
    for (const struct made_up_form *form = core->forms; form->name; form++)
        if (strcmp(form->name, name) == 0)
            return form->uops;
    fail_msg("the model has no %s", name);
    abort();
}

static const char *read_uop(const char *text, struct model_uop *uop)
{
    uop->fused = *text == '&';
    for (text += uop->fused; *text != ':'; text++)
        uop->ports |= *text == '-' ? 0 : 1ULL << strtoul((char[]){*text, 0}, NULL, MAX_PORTS);
    char *end;
    uop->latency = strtoul(text + 1, &end, 10);
    uop->divider = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    return end + (*end == ' ');
}

static int *writer_of(struct model_run *run, const ZydisDecodedOperand *operand, unsigned actions)
{
    if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER || !(operand->actions & actions))
        return NULL;
    ZydisRegister name = operand->reg.value;
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
    return &run->writers[whole ? whole : name];
}

static void add_instruction(struct model_run *run, const struct decoded *decoded, const char *text)
{
    struct model_uop *first = &run->uops[run->count];
    for (struct model_uop *uop = first; *text; uop++, run->count++) {
        text = read_uop(text, uop);
        if (uop > first)
            uop->sources[uop->source_count++] = (int)run->count - 1;
    }
    for (unsigned i = 0; i < decoded->info.operand_count && first->ports; i++) {
        int *writer = writer_of(run, &decoded->operands[i], ZYDIS_OPERAND_ACTION_MASK_READ);
        if (writer && *writer)
            first->sources[first->source_count++] = *writer - 1;
    }
    for (unsigned i = 0; i < decoded->info.operand_count; i++) {
        int *writer = writer_of(run, &decoded->operands[i], ZYDIS_OPERAND_ACTION_MASK_WRITE);
        if (writer)
            *writer = (int)run->count;
    }
}

static unsigned add_passes(struct model_run *run, struct code code)
{
    AUTO_FREE struct step {
        struct decoded decoded;
        const char *uops;
    } *steps = NULL;
    size_t count = 0;
    for (size_t at = 0; at < code.size; at += steps[count - 1].decoded.info.length) {
        struct step *step = APPEND(steps, count);
        assert_true(ZYAN_SUCCESS(decode_at(code, at, &step->decoded)));
        step->uops = uops_of(run->core, &step->decoded);
    }
    unsigned passes = 0;
    for (; run->count < MODEL_UOPS; passes++)
        for (size_t i = 0; i < count; i++)
            add_instruction(run, &steps[i].decoded, steps[i].uops);
    return passes;
}

static unsigned idlest(uint64_t ports, const unsigned waiting[MAX_PORTS])
{
    unsigned best = __builtin_ctzll(ports);
    for (unsigned port = best; ports >> port; port++)
        if (ports >> port & 1 && waiting[port] <= waiting[best])
            best = port;
    return best;
}

/* Every other slot takes the second idlest port, unless that is clearly busier. */
static unsigned choose_port(uint64_t ports, const unsigned waiting[MAX_PORTS], unsigned slot)
{
    unsigned first = idlest(ports, waiting);
    uint64_t others = ports & ~(1ULL << first);
    unsigned second = others ? idlest(others, waiting) : first;
    return slot % 2 && waiting[second] < waiting[first] + CLEARLY_BUSIER ? second : first;
}

static void rename_uops(struct model_run *run)
{
    unsigned waiting[MAX_PORTS], scheduled = 0;
    memcpy(waiting, run->waiting, sizeof waiting);
    for (unsigned port = 0; port < MAX_PORTS; port++)
        scheduled += waiting[port];
    for (unsigned slot = 0; run->renamed < run->count; run->renamed++) {
        struct model_uop *uop = &run->uops[run->renamed];
        if (!uop->fused && (slot++ == run->core->width || scheduled >= run->core->scheduler ||
                            run->renamed - run->retired >= run->core->reorder_buffer))
            return;
        if (!uop->ports) {
            uop->done = run->cycle;
            continue;
        }
        uop->port = choose_port(uop->ports, waiting, slot - 1);
        run->waiting[uop->port]++;
        scheduled++;
    }
}

static bool can_start(const struct model_run *run, const struct model_uop *uop)
{
    for (unsigned i = 0; i < uop->source_count; i++)
        if (!run->uops[uop->sources[i]].done || run->uops[uop->sources[i]].done > run->cycle)
            return false;
    return !(run->results[run->cycle + uop->latency] >> uop->port & 1) &&
           (!uop->divider || run->divider_free <= run->cycle);
}

static void execute_uops(struct model_run *run)
{
    uint64_t used = 0;
    for (struct model_uop *uop = &run->uops[run->retired]; uop < run->uops + run->renamed; uop++) {
        if (uop->done || used >> uop->port & 1 || !can_start(run, uop))
            continue;
        used |= 1ULL << uop->port;
        uop->done = run->cycle + uop->latency;
        run->results[uop->done] |= 1ULL << uop->port;
        run->waiting[uop->port]--;
        run->divider_free = uop->divider ? run->cycle + uop->divider : run->divider_free;
    }
    for (struct model_uop *uop = &run->uops[run->retired];
         run->retired < run->renamed && uop->done && uop->done <= run->cycle; uop++, run->retired++)
        uop->retired = run->cycle;
}

static void count_ports(const struct model_run *run, unsigned first, unsigned end, double copies,
                        struct timing *timing)
{
    const struct port_map *map = run->core->counters;
    for (size_t i = 0; map && i < map->counter_count; i++) {
        timing->counted |= 1U << i;
        for (const struct model_uop *uop = run->uops + first; uop < run->uops + end; uop++)
            timing->port_uops[i] +=
                (uop->ports && map->counters[i].ports >> uop->port & 1) / copies;
    }
}

/* Of the passes in the middle, since the first fill the pipeline and the last drain it. */
static bool time_on_model(void *context, const struct experiment *experiment, enum purpose purpose,
                          struct timing *timing)
{
    (void)purpose;
    AUTO_FREE struct model_run *run = xcalloc(1, sizeof *run);
    run->core = context;
    struct code code = {(const uint8_t *)experiment->code.data, .size = experiment->code.size};
    unsigned passes = add_passes(run, code);
    for (run->cycle = 1; run->retired < run->count; run->cycle++) {
        execute_uops(run);
        rename_uops(run);
    }
    unsigned each = run->count / passes, left_out = passes / 5;
    unsigned first = left_out * each, end = (passes - left_out) * each;
    double copies = (double)(passes - 2 * left_out) * experiment->copies;
    double cycles = (run->uops[end].retired - run->uops[first].retired) / copies;
    cycles *= 1 + run->core->slowdown;
    *timing = (struct timing){{cycles, cycles, cycles}, .trusted = true};
    count_ports(run, first, end, copies, timing);
    return true;
}
