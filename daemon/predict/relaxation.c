#include "predict/relaxation.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "sim/driver.h"

size_t form_mnemonic_length(const char *form)
{
    size_t length = strcspn(form, " ");
    bool is_prefix = text_starts_with(form, "rep") || text_starts_with(form, "lock ");
    return is_prefix && form[length] ? length + 1 + strcspn(form + length + 1, " ") : length;
}

static void free_ports(uint32_t *ports, uint32_t relaxed)
{
    if (!(*ports & ~relaxed))
        *ports = 0;
}

static void drop_latency(struct sim_instruction *instruction, const char *form)
{
    size_t length = form_mnemonic_length(form);
    const char *own = instruction->usage->form;
    if (form_mnemonic_length(own) != length || strncmp(own, form, length) != 0)
        return;
    instruction->loaded_delay = instruction->stored_delay = instruction->longest_delay = 0;
    for (unsigned i = 0; i < instruction->input_count; i++)
        instruction->inputs[i].cycles = 0;
    for (unsigned i = 0; i < instruction->output_count; i++)
        instruction->outputs[i].cycles = 0;
}

static void relax_instruction(const struct relaxation *relaxation, const struct sim_code *code,
                              struct sim_instruction *instruction)
{
    if (relaxation->kind == RELAX_PORTS) {
        free_ports(&instruction->load_ports, relaxation->subject);
        free_ports(&instruction->store_ports, relaxation->subject);
        for (unsigned i = 0; i < instruction->uop_count; i++)
            free_ports(&instruction->uop_ports[i], relaxation->subject);
    } else if (relaxation->kind == RELAX_UNIT && instruction->unit == (int)relaxation->subject) {
        instruction->unit = NO_UNIT;
    } else if (relaxation->kind == RELAX_LATENCY) {
        drop_latency(instruction, code->usages[relaxation->subject].form);
    }
}

static void set_all(double *parameters, enum model_parameter first, enum model_parameter last,
                    double value)
{
    for (enum model_parameter each = first; each <= last; each++)
        parameters[each] = value;
}

static void relax_parameters(const struct relaxation *relaxation, double *parameters)
{
    switch (relaxation->kind) {
    case RELAX_WIDTH:
    case RELAX_QUEUE:
        parameters[relaxation->subject] *= 2;
        break;
    case RELAX_FRONT_END:
        set_all(parameters, FETCH_BYTES, STRAIGHT_CYCLES_PER_KIB, 0);
        break;
    case RELAX_LOAD_LATENCY:
        set_all(parameters, LOAD_LATENCY, COMPLEX_LOAD_LATENCY, 0);
        break;
    case RELAX_FORWARDING:
        set_all(parameters, FORWARDING_LATENCY, VECTOR_FORWARDING_LATENCY, 1);
        parameters[FORWARDING_SPLITS_COMMITS] = 0;
        break;
    case RELAX_FAILED_FORWARDING:
        parameters[FAILED_FORWARDING_CYCLES] = 0;
        break;
    case RELAX_STORE_COMMIT:
        set_all(parameters, STORES_PER_COMMIT, PARTIAL_WRITE_LATENCY, 0);
        break;
    default:
        break;
    }
}

double relaxation_simulate(const struct relaxation *relaxation, const struct sim_code *code,
                           const double *parameters)
{
    double relaxed_parameters[MODEL_PARAMETERS];
    memcpy(relaxed_parameters, parameters, sizeof relaxed_parameters);
    relax_parameters(relaxation, relaxed_parameters);
    AUTO_FREE struct sim_instruction *instructions = xcalloc(code->count, sizeof *instructions);
    for (size_t i = 0; i < code->count; i++) {
        instructions[i] = code->instructions[i];
        relax_instruction(relaxation, code, &instructions[i]);
    }
    struct sim_code relaxed = *code;
    relaxed.instructions = instructions;
    return driver_run(&relaxed, relaxed_parameters, 0, NULL);
}
