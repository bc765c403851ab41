/* A dependency chain for each pair of a form's inputs and outputs. No two inputs ever share a
 * register, so no copy is a zeroing idiom. */
#include <stdlib.h>
#include <string.h>

#include "arch/x86_64/forms/helpers.h"

enum {
    /* A register's own chain then spans this many copies, and is never the longest. */
    ROTATED_REGISTERS = 3,
    /* The same for memory that is read and written. */
    ROTATED_CELLS = 8,
};

struct pair {
    const struct form *form;
    unsigned from, to; /* roles */
    const struct role *input, *output;
    struct chain *chain;
};

typedef bool chain_builder(const struct pair *pair, struct writer *writer,
                           struct placement *placement);

/* Breaks every dependency between copies but those of the roles in `kept`. */
static void reset_others(struct writer *writer, const struct placement *placement, uint32_t kept)
{
    for (unsigned i = 0; i < writer->form->role_count; i++) {
        const struct role *role = &writer->form->roles[i];
        if (role->read && role->written && !(kept & 1U << i))
            writer_reset(writer, role, placement->numbers[i]);
    }
}

static unsigned cells_needed(const struct pair *pair)
{
    for (const struct role *role = pair->form->roles;
         role < pair->form->roles + pair->form->role_count; role++)
        if (role->bank == BANK_MEMORY && role->read && role->written && role != pair->input)
            return ROTATED_CELLS;
    return 1;
}

static bool copy(struct writer *writer, const struct placement *placement)
{
    writer->experiment->copies++;
    return writer_copy(writer, placement);
}

/* One register is both input and output. Intel's cores do not eliminate such a move. */
static bool chain_in_place(const struct pair *pair, struct writer *writer,
                           struct placement *placement)
{
    int *from = &placement->numbers[pair->from], *to = &placement->numbers[pair->to];
    if (pair->from != pair->to) {
        if (pair->output->read || pair->input->written || (*from != NO_NUMBER && *to != NO_NUMBER))
            return false;
        const struct role *narrower = pair->input->bits == 8 ? pair->input : pair->output;
        *from = *to = *from != NO_NUMBER ? *from
                      : *to != NO_NUMBER ? *to
                                         : writer_take(writer, narrower);
    }
    writer_place_rest(writer, placement);
    for (; placement->cell < cells_needed(pair); placement->cell++) {
        if (!copy(writer, placement))
            return false;
        reset_others(writer, placement, 1U << pair->from | 1U << pair->to);
    }
    return true;
}

/* Each copy's output is the next one's input. */
static bool chain_by_rotation(const struct pair *pair, struct writer *writer,
                              struct placement *placement)
{
    if (pair->input->slot == NO_SLOT || pair->output->slot == NO_SLOT)
        return false;
    int numbers[ROTATED_REGISTERS];
    for (unsigned i = 0; i < ROTATED_REGISTERS; i++)
        numbers[i] = writer_take(writer, pair->input->bits == 8 ? pair->input : pair->output);
    for (unsigned i = 0; i < ROTATED_REGISTERS; i++) {
        placement->numbers[pair->from] = numbers[i];
        placement->numbers[pair->to] = numbers[(i + 1) % ROTATED_REGISTERS];
        writer_place_rest(writer, placement);
        if (!copy(writer, placement))
            return false;
        reset_others(writer, placement, 1U << pair->from | 1U << pair->to);
    }
    return true;
}

static bool chain_by_helpers(const struct pair *pair, struct writer *writer,
                             struct placement *placement)
{
    writer_place_rest(writer, placement);
    struct end input = {pair->input, placement->numbers[pair->from]};
    struct end output = {pair->output, placement->numbers[pair->to]};
    for (; placement->cell < cells_needed(pair); placement->cell++) {
        if (!copy(writer, placement))
            return false;
        if (input.role->written && input.role->bank == BANK_GENERAL)
            writer_reset(writer, input.role, input.number);
        helpers_connect(writer, output, input, placement, pair->chain);
        reset_others(writer, placement, 1U << pair->from);
    }
    return true;
}

static bool try_builder(const struct pair *pair, chain_builder *build)
{
    struct writer writer;
    struct placement placement = writer_start(&writer, pair->form, &pair->chain->experiment);
    if (build(pair, &writer, &placement))
        return true;
    experiment_free(&pair->chain->experiment);
    return false;
}

static bool build_chain(const struct pair *pair)
{
    if (pair->from == pair->to)
        return try_builder(pair, chain_in_place);
    bool needs_its_value = pair->input->addresses || pair->input->spent || form_divides(pair->form);
    bool can_share = pair->input->bank == pair->output->bank && !needs_its_value;
    return (can_share &&
            (try_builder(pair, chain_in_place) || try_builder(pair, chain_by_rotation))) ||
           try_builder(pair, chain_by_helpers);
}

static bool is_measurable(const struct pair *pair)
{
    const struct role *input = pair->input, *output = pair->output;
    if (!input->read || !output->written || output->spent)
        return false;
    if (pair->from == pair->to)
        return true;
    if (input->bank == BANK_MEMORY || output->addresses || form_is_x87(pair->form))
        return false;
    /* A byte that is read back makes no sound index or full mask. */
    return output->bank != BANK_MEMORY || input->bank == BANK_GENERAL ||
           input->bank == BANK_FLAGS || (input->bank != BANK_MASK && !input->addresses);
}

static enum chain_kind kind_of(const struct pair *pair)
{
    if (pair->output->bank == BANK_MEMORY)
        return CHAIN_MEMORY;
    if (pair->input->is_write_mask)
        return CHAIN_WRITE_MASK;
    if (pair->input->addresses && !role_is_vector_index(pair->input))
        return CHAIN_ADDRESS;
    return pair->input->bank == BANK_FLAGS || pair->output->bank == BANK_FLAGS ? CHAIN_FLAGS
                                                                               : CHAIN_REGISTERS;
}

static const char *obstacle_to_chains(const struct form *form)
{
    if (form_repeats(form))
        return "its time depends on its count, and not on one operand";
    if (form_is_x87(form) && form_stack_effect(form))
        return "it pushes or pops the x87 stack, so its copies cannot follow each other";
    return NULL;
}

struct chain *arch_form_chains(const char *name, size_t *count, const char **reason)
{
    struct form form;
    struct chain *chains = NULL;
    *count = 0;
    *reason = form_load(name, &form) ? obstacle_to_chains(&form) : "there is no such form";
    if (*reason)
        return NULL;
    for (unsigned to = 0; to < form.role_count; to++) {
        for (unsigned from = 0; from < form.role_count; from++) {
            struct chain chain = {0};
            struct pair pair = {&form, from, to, &form.roles[from], &form.roles[to], &chain};
            if (!is_measurable(&pair) || !build_chain(&pair))
                continue;
            memcpy(chain.from, pair.input->label, sizeof chain.from);
            memcpy(chain.to, pair.output->label, sizeof chain.to);
            chain.kind = kind_of(&pair);
            chain.may_not_depend = pair.input->only_merged && from != to;
            *APPEND(chains, *count) = chain;
        }
    }
    if (!*count)
        *reason = form_is_x87(&form) ? "only an x87 register that is read and written is chained"
                                     : "it has no input and output that a chain could join";
    return chains;
}
