#include "llvm/sched_model.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "results/row.h"
#include "util/columns.h"
#include "util/print.h"
#include "llvm/tablegen.h"

/* A resource is held for whole cycles, so a shorter time on a unit cannot be told. */
static const double LEAST_BUSY_CYCLES = 1.5;

static void write_heading(FILE *file, const struct sched_model *sched)
{
    const json_t *learnt = json_object_get(sched->model, "learnt");
    tablegen_comment(file, "A first draft of a scheduling model for %s, from `uop model export`.",
                     json_text(sched->model, "name", ""));
    if (json_text(learnt, "date", NULL))
        tablegen_comment(file, "Its figures were measured on %s on %s, with %s.",
                         json_text(learnt, "cpu", "a CPU"), json_text(learnt, "date", ""),
                         json_text(learnt, "method", "experiments"));
    tablegen_comment(file, "%s", "");
    tablegen_comment(file,
                     "It binds %zu opcodes by name. To build it within LLVM, also give each "
                     "SchedWrite of X86Schedule.td a WriteRes, which may be Unsupported, and each "
                     "SchedRead a ReadAdvance.",
                     json_object_size(sched->costs));
}

static void write_write(FILE *file, const struct sched_model *sched, const char *name,
                        const json_t *entry)
{
    AUTO_JSON json_t *resources = json_object();
    const char *key;
    json_t *cycles;
    json_object_foreach (json_object_get(entry, "ports"), key, cycles)
        json_object_set(resources, sched_resource_name(sched, key), cycles);
    json_object_foreach (json_object_get(entry, "busy"), key, cycles)
        if (json_number_value(cycles) >= LEAST_BUSY_CYCLES)
            json_object_set_new(resources, sched_resource_name(sched, key),
                                json_real(round(json_number_value(cycles))));
        else
            tablegen_comment(file, "It was measured at one in %g cycles.",
                             json_number_value(cycles));
    if (json_is_true(json_object_get(entry, "uncertain")))
        tablegen_comment(file, "These figures are uncertain, or depend on the operands' values.");
    tablegen_write_res(file, name, resources, (int)number_in(entry, "latency"),
                       (int)number_in(entry, "uops"));
}

/* Gives the name of a write that tells the idiom from other uses of the opcode. It is defined at
 * first need, and `variants` remembers it. */
static const char *write_variant(FILE *file, const struct sched_model *sched, const char *write,
                                 const json_t *idiom, json_t *variants)
{
    AUTO_FREE char *key = json_dumps(idiom, JSON_COMPACT | JSON_SORT_KEYS);
    if (!json_object_get(variants, key)) {
        size_t count = json_object_size(variants);
        AUTO_FREE char *own = xasprintf(count ? "%sIdiom%zu" : "%sIdiom", write, count + 1);
        write_write(file, sched, own, idiom);
        fprintf(file,
                "def %sVariant : SchedWriteVariant<[\n"
                "  SchedVar<MCSchedPredicate<ZeroIdiomPredicate>, [%s]>,\n"
                "  SchedVar<NoSchedPred, [%s]>\n]>;\n",
                own, own, write);
        json_object_set_new(variants, key, json_sprintf("%sVariant", own));
    }
    return json_text(variants, key, "");
}

static void write_class(FILE *file, const struct sched_model *sched, const char *name,
                        const json_t *opcodes)
{
    AUTO_FREE char *write = xasprintf("%sWrite%s", sched->prefix, name);
    AUTO_JSON json_t *by_operands = json_object(), *variants = json_object();
    fputc('\n', file);
    write_write(file, sched, write, json_object_get(sched->costs, cell_at(opcodes, 0)));
    size_t i;
    json_t *item;
    json_array_foreach (opcodes, i, item) {
        const json_t *entry = json_object_get(sched->costs, json_string_value(item));
        const json_t *idiom = json_object_get(entry, "idiom");
        AUTO_BUFFER struct buffer operands = {0};
        if (json_is_true(json_object_get(entry, "forms_differ")))
            tablegen_comment(file, "The forms of %s differ. These are the figures of %s.",
                             json_string_value(item), cell_at(json_object_get(entry, "forms"), 0));
        buffer_printf(&operands, "%s",
                      json_is_object(idiom) ? write_variant(file, sched, write, idiom, variants)
                                            : write);
        tablegen_add_reads(&operands, sched->prefix, json_object_get(entry, "read_advances"));
        json_append_under(by_operands, operands.data, item);
    }
    const char *operands;
    json_object_foreach (by_operands, operands, item)
        tablegen_inst_rw(file, operands, item);
}

static void write_reads(FILE *file, const struct sched_model *sched)
{
    AUTO_JSON json_t *lists = json_array();
    const char *opcode;
    json_t *entry;
    json_object_foreach (sched->costs, opcode, entry)
        json_array_append(lists, json_object_get(entry, "read_advances"));
    fputc('\n', file);
    tablegen_comment(file, "For an operand that is needed so many cycles after the others.");
    tablegen_define_reads(file, sched->prefix, lists);
}

static bool is_move(const char *opcode, const json_t *entry)
{
    return json_is_true(json_object_get(entry, "eliminated")) && strstr(opcode, "MOV");
}

/* A comparison for equality gives all ones, and sbb depends on the carry. */
static bool is_zeroing(const char *opcode, const json_t *entry)
{
    return json_is_object(json_object_get(entry, "idiom")) && !strstr(opcode, "CMPEQ") &&
           !strstr(opcode, "SBB") && !strstr(opcode, "XNOR");
}

static bool only_breaks_dependency(const char *opcode, const json_t *entry)
{
    return json_is_object(json_object_get(entry, "idiom")) && !is_zeroing(opcode, entry);
}

static void write_predicate(FILE *file, const struct sched_model *sched, const char *function,
                            bool (*has)(const char *, const json_t *))
{
    AUTO_JSON json_t *opcodes = json_array();
    const char *opcode;
    json_t *entry;
    json_object_foreach (sched->costs, opcode, entry)
        if (has(opcode, entry))
            names_add(opcodes, opcode);
    AUTO_FREE char *list = joined(opcodes, NULL, ", ");
    if (!*list)
        return;
    fputc('\n', file);
    tablegen_statement(file, "def : %s<[%s<[%s], %s>]>;", function,
                       has == is_move ? "InstructionEquivalenceClass" : "DepBreakingClass", list,
                       has == is_move ? "TruePred" : "ZeroIdiomPredicate");
}

void sched_model_write(FILE *file, const struct sched_model *sched)
{
    write_heading(file, sched);
    sched_machine_write(file, sched);
    write_reads(file, sched);
    const char *name;
    json_t *opcodes;
    json_object_foreach (sched->classes, name, opcodes)
        write_class(file, sched, name, opcodes);
    write_predicate(file, sched, "IsZeroIdiomFunction", is_zeroing);
    write_predicate(file, sched, "IsDepBreakingFunction", only_breaks_dependency);
    write_predicate(file, sched, "IsOptimizableRegisterMove", is_move);
    fputs("\n} // SchedModel\n", file);
}
