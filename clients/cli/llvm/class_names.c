#include "llvm/class_names.h"

#include <string.h>

#include "base/memory.h"
#include "results/row.h"
#include "util/columns.h"

/* A class with one of these opcodes takes the first such name. */
static const char *const usual_names[][2] = {
    {"ADD64rr", "ALU"},        {"ADD64rm", "ALULd"},      {"ADD64mr", "ALURMW"},
    {"MOV64rm", "Load"},       {"MOV64mr", "Store"},      {"MOV64rr", "Move"},
    {"NOOP", "Nop"},           {"JCC_1", "Jump"},         {"IMUL64rr", "IMul"},
    {"IMUL64rm", "IMulLd"},    {"SHL64ri", "Shift"},      {"CMOV64rr", "CMOV"},
    {"MOVAPSrm", "VecLoad"},   {"MOVAPSmr", "VecStore"},  {"MOVAPSrr", "VecMove"},
    {"PANDrr", "VecLogic"},    {"PANDrm", "VecLogicLd"},  {"PADDDrr", "VecALU"},
    {"PADDDrm", "VecALULd"},   {"ADDPSrr", "FAdd"},       {"ADDPSrm", "FAddLd"},
    {"MULPSrr", "FMul"},       {"MULPSrm", "FMulLd"},     {"VFMADD231PSr", "FMA"},
    {"VFMADD231PSm", "FMALd"}, {"PMULLWrr", "VecIMul"},   {"PMULLWrm", "VecIMulLd"},
    {"PSHUFBrr", "Shuffle"},   {"PSHUFBrm", "ShuffleLd"}, {"PSLLDri", "VecShift"},
};

/* All that goes into a SchedWrite. The caller frees it. */
static char *signature_of(const json_t *entry)
{
    AUTO_JSON json_t *write =
        json_pack("[OOOOOO]", json_object_get(entry, "uops"), json_object_get(entry, "latency"),
                  json_object_get(entry, "ports"), json_object_get(entry, "busy"),
                  json_object_get(entry, "eliminated"), json_object_get(entry, "uncertain"));
    return json_dumps(write, JSON_COMPACT | JSON_SORT_KEYS);
}

/* Any other is named after its first opcode, as X86's models name theirs. */
static const char *name_of(const json_t *opcodes)
{
    for (size_t i = 0; i < COUNT_OF(usual_names); i++)
        for (size_t j = 0; j < json_array_size(opcodes); j++)
            if (strcmp(cell_at(opcodes, j), usual_names[i][0]) == 0)
                return usual_names[i][1];
    return cell_at(opcodes, 0);
}

json_t *classes_name(json_t *costs)
{
    AUTO_JSON json_t *alike = json_object(), *by_name = json_object(), *names = json_array();
    const char *key;
    json_t *item, *classes = json_object();
    json_object_foreach (costs, key, item) {
        AUTO_FREE char *signature = signature_of(item);
        if (!json_object_get(alike, signature))
            json_object_set_new(alike, signature, json_array());
        names_add(json_object_get(alike, signature), key);
    }
    json_object_foreach (alike, key, item) {
        names_add(names, name_of(item));
        json_object_set(by_name, name_of(item), item);
        for (size_t i = 0; i < json_array_size(item); i++)
            json_object_set_new(json_object_get(costs, cell_at(item, i)), "class",
                                json_string(name_of(item)));
    }
    for (size_t i = 0; i < json_array_size(names); i++)
        json_object_set(classes, cell_at(names, i), json_object_get(by_name, cell_at(names, i)));
    return classes;
}
