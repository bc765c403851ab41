/* The part of a scheduling model that describes the core. */
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "util/columns.h"
#include "util/intern.h"
#include "util/print.h"
#include "llvm/sched_model.h"
#include "llvm/tablegen.h"

enum {
    LARGE_BUFFER = 512
};

static int parameter(const struct sched_model *sched, const char *section, const char *name)
{
    return (int)number_in(json_object_get(json_object_get(sched->model, "parameters"), section),
                          name);
}

static void note_doubt(FILE *file, const struct sched_model *sched, const char *name)
{
    const json_t *uncertain = json_object_get(sched->model, "uncertain");
    for (size_t i = 0; i < json_array_size(uncertain); i++)
        if (strcmp(cell_at(uncertain, i), name) == 0)
            tablegen_comment(file, "The model's %s is uncertain.", name);
}

/* As a bit for each of the model's ports. */
static uint32_t ports_of(const struct sched_model *sched, const json_t *set)
{
    const json_t *all = json_object_get(sched->model, "ports"),
                 *own = json_object_get(set, "ports");
    uint32_t ports = 0;
    for (size_t i = 0; i < json_array_size(all); i++)
        for (size_t j = 0; j < json_array_size(own); j++)
            ports |= (uint32_t)json_equal(json_array_get(all, i), json_array_get(own, j)) << i;
    return ports;
}

static const char *prefixed(const struct sched_model *sched, const char *name)
{
    AUTO_FREE char *word = tablegen_name(name);
    return intern_printf("%s%s", sched->prefix, word);
}

const char *sched_resource_name(const struct sched_model *sched, const char *name)
{
    const json_t *ports =
        json_object_get(json_object_get(json_object_get(sched->model, "port_sets"), name), "ports");
    if (json_array_size(ports) == 1)
        return prefixed(sched, cell_at(ports, 0));
    return prefixed(sched, !ports && strcmp(name, "own") == 0 ? "sequencer" : name);
}

static void write_field(FILE *file, const struct sched_model *sched, const char *field,
                        const char *section, const char *name)
{
    note_doubt(file, sched, name);
    if (parameter(sched, section, name))
        fprintf(file, "  let %s = %d;\n", field, parameter(sched, section, name));
}

static void write_machine_model(FILE *file, const struct sched_model *sched)
{
    fprintf(file, "\ndef %sModel : SchedMachineModel {\n", sched->prefix);
    write_field(file, sched, "IssueWidth", "rename", "width");
    write_field(file, sched, "MicroOpBufferSize", "sizes", "reorder_buffer");
    if (!parameter(sched, "sizes", "reorder_buffer"))
        fprintf(file, "  let MicroOpBufferSize = %d; // No end to it was found.\n", LARGE_BUFFER);
    write_field(file, sched, "LoopMicroOpBufferSize", "front_end", "loop_buffer");
    write_field(file, sched, "LoadLatency", "memory", "load_latency");
    fputs("  // MispredictPenalty was not measured.\n  let CompleteModel = 0;\n}\n", file);
}

static void write_group(FILE *file, const struct sched_model *sched, const char *name,
                        uint32_t ports, int buffer)
{
    AUTO_BUFFER struct buffer members = {0};
    for (; ports; ports &= ports - 1)
        buffer_printf(
            &members, "%s%s", members.size ? ", " : "",
            prefixed(sched, cell_at(json_object_get(sched->model, "ports"), __builtin_ctz(ports))));
    tablegen_statement(file, "def %s : ProcResGroup<[%s]>%s", prefixed(sched, name),
                       buffer_text(&members), buffer ? " {" : ";");
    if (buffer)
        fprintf(file, "  let BufferSize = %d;\n}\n", buffer);
}

/* Those that only vector forms block. */
static uint32_t vector_ports(const struct sched_model *sched)
{
    uint32_t vector = 0, other = 0;
    const char *name;
    json_t *set;
    json_object_foreach (json_object_get(sched->model, "port_sets"), name, set) {
        const char *blocker = json_text(set, "blocker", "");
        bool is_vector = (strstr(blocker, "mm, ") || *blocker == 'k') && !strchr(blocker, '[');
        *(is_vector ? &vector : &other) |= ports_of(sched, set);
    }
    return vector & ~other;
}

static void write_ports(FILE *file, const struct sched_model *sched)
{
    const json_t *ports = json_object_get(sched->model, "ports");
    fputc('\n', file);
    tablegen_comment(file, "Timing shows which ports are shared, but not their numbers.");
    for (size_t i = 0; i < json_array_size(ports); i++)
        fprintf(file, "def %s : ProcResource<1>;\n", prefixed(sched, cell_at(ports, i)));
    fputc('\n', file);
    const char *name;
    json_t *set;
    json_object_foreach (json_object_get(sched->model, "port_sets"), name, set)
        if (json_array_size(json_object_get(set, "ports")) > 1)
            write_group(file, sched, name, ports_of(sched, set), 0);
}

/* TableGen also wants a group that holds any two which overlap. */
static void write_schedulers(FILE *file, const struct sched_model *sched)
{
    uint32_t all =
        (uint32_t)((1ULL << json_array_size(json_object_get(sched->model, "ports"))) - 1);
    int size = parameter(sched, "sizes", "scheduler");
    int vector_size = parameter(sched, "sizes", "vector_scheduler");
    uint32_t vector = vector_size ? vector_ports(sched) : 0;
    fputc('\n', file);
    note_doubt(file, sched, "scheduler");
    note_doubt(file, sched, "vector_scheduler");
    if (vector && vector != all) {
        write_group(file, sched, "IntScheduler", all & ~vector, size);
        write_group(file, sched, "VecScheduler", vector,
                    vector_size + parameter(sched, "rename", "vector_queue"));
    }
    if (all)
        write_group(file, sched, "AnyPort", all, vector ? 0 : size);
}

static void write_units(FILE *file, const struct sched_model *sched)
{
    fprintf(file, "\ndef %s : ProcResource<1>;\n", sched_resource_name(sched, "divider"));
    fprintf(file, "def %s : ProcResource<1>;\n", sched_resource_name(sched, "vector_divider"));
    tablegen_comment(file, "It stands for whatever makes an instruction slower than its ports.");
    fprintf(file, "def %s : ProcResource<1>;\n", sched_resource_name(sched, "own"));
}

static void write_queue(FILE *file, const struct sched_model *sched, const char *name,
                        const char *kind)
{
    int size = parameter(sched, "sizes", name);
    fputc('\n', file);
    note_doubt(file, sched, name);
    if (size)
        fprintf(file, "def %s%s : ProcResource<1> { let BufferSize = %d; }\ndef : %sQueue<%s%s>;\n",
                sched->prefix, kind, size, kind, sched->prefix, kind);
    else
        tablegen_comment(file, "No end was found to the %s.", name);
}

/* TableGen wants a size, and one as large as the reorder buffer is no limit. */
static int register_count(const struct sched_model *sched, const char *name)
{
    return parameter(sched, "sizes", name) ?: parameter(sched, "sizes", "reorder_buffer") ?: LARGE_BUFFER;
}

static void write_register_files(FILE *file, const struct sched_model *sched)
{
    bool has_zmm = json_object_get(sched->costs, "VADDPSZrr");
    fputc('\n', file);
    tablegen_comment(file, "The registers that are free for renaming, or the size of the reorder "
                           "buffer if no end was found.");
    tablegen_statement(file, "def %sIntegerPRF : RegisterFile<%d, [GR64, CCR], [1, 0], [1, 0]>;",
                       sched->prefix, register_count(sched, "integer_registers"));
    tablegen_statement(file, "def %sVectorPRF : RegisterFile<%d, [VR64, %s], [1, 1], [0, 1]>;",
                       sched->prefix, register_count(sched, "vector_registers"),
                       has_zmm ? "VR512" : "VR256");
}

void sched_machine_write(FILE *file, const struct sched_model *sched)
{
    write_machine_model(file, sched);
    fprintf(file, "\nlet SchedModel = %sModel in {\n\n", sched->prefix);
    tablegen_comment(file, "Timing does not show a limit to the rate of retirement.");
    tablegen_statement(file, "def %sRCU : RetireControlUnit<%sModel.MicroOpBufferSize, 0>;",
                       sched->prefix, sched->prefix);
    write_ports(file, sched);
    write_schedulers(file, sched);
    write_units(file, sched);
    write_queue(file, sched, "load_queue", "Load");
    write_queue(file, sched, "store_queue", "Store");
    write_register_files(file, sched);
}
