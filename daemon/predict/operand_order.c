#include "predict/operand_order.h"

#include <string.h>

#include "arch/usage.h"
#include "base/text.h"

enum {
    ADDRESS_OPERANDS = 5
};

static bool is_register(const struct llvm_instruction *llvm, size_t place)
{
    return text_starts_with(llvm->operands[place], "Reg:");
}

/* Base, scale, index, displacement and segment. */
static bool starts_address(const struct llvm_instruction *llvm, size_t place)
{
    for (size_t i = 0; i < ADDRESS_OPERANDS; i++)
        if (place + i >= llvm->operand_count || is_register(llvm, place + i) != (i % 2 == 0))
            return false;
    return true;
}

static bool is_explicit(const struct operand_use *use)
{
    return text_starts_with(use->label, "op");
}

/* LLVM lists its results first, and then again if they are read too. */
static size_t count_results(const struct instruction_usage *usage,
                            const struct llvm_instruction *llvm)
{
    size_t count = 0;
    for (const struct operand_use *use = usage->uses; use < usage->uses + usage->use_count; use++)
        count += use->is_written && is_explicit(use) && count < llvm->operand_count &&
                 is_register(llvm, count) && !starts_address(llvm, count);
    return count;
}

static json_t *list_inputs(const struct instruction_usage *usage)
{
    json_t *labels = json_array();
    const char *last = "";
    for (int wants_explicit = 1; wants_explicit >= 0; wants_explicit--) {
        for (unsigned i = 0; i < usage->use_count; i++) {
            const struct operand_use *use = &usage->uses[i];
            if (use->is_read && !use->is_address && is_explicit(use) == wants_explicit &&
                strcmp(last, use->label) != 0)
                json_array_append_new(labels, json_string(last = use->label));
        }
    }
    return labels;
}

json_t *llvm_read_labels(const struct listed_instruction *listed,
                         const struct llvm_instruction *llvm)
{
    struct instruction_usage usage;
    json_t *labels = json_array();
    if (!arch_usage((struct code){listed->bytes, .size = listed->length}, 0, &usage))
        return labels;
    AUTO_JSON json_t *inputs = list_inputs(&usage);
    size_t taken = 0;
    for (size_t place = count_results(&usage, llvm); place < llvm->operand_count; place++) {
        if (starts_address(llvm, place)) {
            for (size_t i = 0; i < ADDRESS_OPERANDS; i++)
                json_array_append_new(labels, json_string("address"));
            place += ADDRESS_OPERANDS - 1;
        } else {
            json_t *label = is_register(llvm, place) ? json_array_get(inputs, taken++) : NULL;
            json_array_append(labels, label ? label : json_null());
        }
    }
    for (; taken < json_array_size(inputs); taken++)
        json_array_append(labels, json_array_get(inputs, taken));
    return labels;
}
