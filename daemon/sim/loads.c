#include "sim/loads.h"

#include <sys/param.h>

#include "sim/stages.h"
#include "sim/steps.h"

enum {
    NARROWEST_RENAMED_BYTES = 4,
    /* Of the pass in which renamed loads are counted. */
    SETTLED_PASS = 2,
};

static bool has_renamed_address(const double *parameters, const struct instruction_usage *usage)
{
    int64_t reach = (int64_t)parameters[RENAMED_DISPLACEMENT];
    int64_t alignment = (int64_t)parameters[RENAMED_ALIGNMENT];
    if (usage->is_relative)
        return !parameters[RENAMES_BY_REGISTER];
    return (!reach || (usage->displacement >= -reach && usage->displacement < reach)) &&
           (!alignment || usage->displacement % alignment == 0);
}

/* Whether the core can tell that they meet before it has their addresses. */
static bool have_same_registers(const struct flight *load, const struct flight *store)
{
    const struct sim_instruction *own = load->instruction, *other = store->instruction;
    bool is_same = own->address_count == other->address_count;
    for (unsigned i = 0; is_same && i < own->address_count; i++)
        is_same = own->addresses[i] == other->addresses[i] &&
                  (own->addresses[i] == TRACKED_STACK_POINTER ||
                   (load->addresses[i].step == store->addresses[i].step &&
                    load->addresses[i].delay == store->addresses[i].delay));
    return is_same;
}

static bool can_rename(const double *parameters, const struct sim_instruction *load,
                       const struct sim_instruction *store, struct access access)
{
    bool updates = parameters[RENAMES_UPDATES];
    return access.overlap == OVERLAP_SAME_START && access.load_bytes >= NARROWEST_RENAMED_BYTES &&
           has_renamed_address(parameters, load->usage) && !load->usage->is_vector &&
           !load->usage->is_locked && !store->usage->is_locked &&
           (load->stores ? updates && load->uop_count <= 1
                         : load->usage->is_plain_move || parameters[RENAMES_OPERANDS]) &&
           (store->loads ? updates && !store->usage->is_vector : store->usage->is_plain_move);
}

/* The harness looks for a number of copies with which a loop is renamed, down to one and two. */
void load_linker_start(struct load_linker *linker, const struct machine *machine)
{
    const struct sim_code *code = machine->code;
    unsigned loads = 0, copies = code->input.shape == SHAPE_COPIES ? MIN(2, code_copies(code))
                                                                   : code_copies(code);
    for (size_t i = 0; code->accesses && machine->parameters[RENAMED_LOADS] && i < code->count;
         i++) {
        struct access access = access_trace_at(code->accesses, SETTLED_PASS * code->count + i);
        loads += can_rename(machine->parameters, &code->instructions[i],
                            &code->instructions[access.writer % code->count], access);
    }
    *linker = (struct load_linker){.renames = loads && loads * copies <=
                                                           machine_count(machine, RENAMED_LOADS)};
}

static bool is_renamed(const struct load_linker *linker, const struct machine *machine,
                       const struct flight *load, const struct flight *store)
{
    bool is_on_stack =
        load->instruction->usage->is_on_stack && store->instruction->usage->is_on_stack;
    return (linker->renames || (is_on_stack && machine->parameters[RENAMES_STACK_LOADS])) &&
           (!machine->parameters[RENAMES_BY_REGISTER] || have_same_registers(load, store)) &&
           can_rename(machine->parameters, load->instruction, store->instruction, load->access);
}

static bool is_update(const struct sim_instruction *instruction)
{
    return instruction->loads && instruction->stores;
}

/* With nothing between them, updates crowd the core, and their loads are tried again less often. */
static bool follows_update(const struct machine *machine, const struct flight *load)
{
    return load->sequence >= 2 &&
           is_update(machine_flight(machine, load->sequence - 1)->instruction) &&
           is_update(machine_flight(machine, load->sequence - 2)->instruction);
}

static double forwarding_latency(const struct machine *machine, const struct flight *load,
                                 const struct flight *store)
{
    bool is_copy = store->stored.step != NO_STEP && store->stored.step % STEP_KINDS == STEP_LOAD;
    enum model_parameter kind =
        load->instruction->usage->is_vector || store->instruction->usage->is_vector
            ? VECTOR_FORWARDING_LATENCY
        : load->instruction->stores ? (follows_update(machine, load) ? UPDATE_RUN_FORWARDING_LATENCY
                                                                     : UPDATE_FORWARDING_LATENCY)
        : is_copy                   ? COPY_FORWARDING_LATENCY
                                    : FORWARDING_LATENCY;
    const double *parameters = machine->parameters;
    return parameters[kind] ? parameters[kind] : parameters[FORWARDING_LATENCY];
}

static void forward(struct load_linker *linker, struct machine *machine, struct flight *load,
                    struct flight *store)
{
    struct step *step = &load->steps[STEP_LOAD];
    double exact = forwarding_latency(machine, load, store) + linker->fraction;
    int32_t cycles = (int32_t)exact, wait = MAX(cycles - step->latency, 1);
    linker->fraction = exact - cycles;
    if (cycles)
        step->latency = cycles - wait;
    load->is_forwarded = true;
    store->has_reader |= !load->instruction->stores;
    step_wait_for(machine, step_id(load, STEP_LOAD), (struct value){step_id(store, STEP_STORE), 0},
                  wait, THROUGH_MEMORY);
}

static void read_cache(const struct machine *machine, struct flight *each)
{
    const struct instruction_usage *usage = each->instruction->usage;
    struct step *step = &each->steps[STEP_LOAD];
    enum model_parameter latency =
        usage->is_complex && machine->parameters[COMPLEX_LOAD_LATENCY]   ? COMPLEX_LOAD_LATENCY
        : usage->is_indexed && machine->parameters[INDEXED_LOAD_LATENCY] ? INDEXED_LOAD_LATENCY
                                                                         : LOAD_LATENCY;
    bool is_split =
        !usage->is_relative && crosses_boundary(each->access.load_address, each->access.load_bytes,
                                                machine_count(machine, SPLIT_LOAD_BYTES));
    step->latency = (int32_t)machine_count(machine, latency) + is_split;
    step->extra_uops += is_split;
}

struct value load_link(struct load_linker *linker, struct machine *machine, struct flight *each)
{
    struct value loaded = {step_id(each, STEP_LOAD), 0};
    struct access access = each->access;
    read_cache(machine, each);
    if (access.overlap == OVERLAP_NONE || access.writer < machine->completed)
        return loaded;
    struct flight *store = machine_flight(machine, access.writer);
    if (!store->instruction->stores)
        return loaded;
    if (access.overlap == OVERLAP_PARTIAL && machine->parameters[FAILED_FORWARDING_CYCLES]) {
        step_wait_for(machine, loaded.step, (struct value){step_id(store, STEP_COMMIT), 0},
                      (int32_t)machine_count(machine, FAILED_FORWARDING_CYCLES), THROUGH_MEMORY);
        return loaded;
    }
    /* A renamed load still runs, to check the guess. */
    forward(linker, machine, each, store);
    each->is_renamed = is_renamed(linker, machine, each, store);
    return each->is_renamed ? store->stored : loaded;
}
