#include "arch/x86_64/forms/lineup.h"

#include <sys/param.h>

enum {
    /* With no register to vary. */
    USUAL_COPIES = 12
};

bool role_varies(const struct role *role)
{
    return role->written && role->slot != NO_SLOT && role->bank != BANK_MEMORY && !role->spent &&
           role->bank != BANK_X87;
}

bool role_is_carried(const struct role *role)
{
    return role->read && role->written && !role_varies(role) && role->bank < BANK_MEMORY &&
           role->bank != BANK_X87;
}

bool role_waits_for_itself(const struct role *role)
{
    return role_varies(role) && role->read;
}

static bool place_outputs(struct writer *writer, struct placement *placement)
{
    for (unsigned i = 0; i < writer->form->role_count; i++) {
        const struct role *role = &writer->form->roles[i];
        if (role_varies(role) && (placement->numbers[i] = writer_take(writer, role)) == NO_NUMBER)
            return false;
    }
    return true;
}

void lineup_place(struct lineup *lineup, struct placement placement, unsigned most)
{
    struct writer *writer = &lineup->writer;
    bool has_outputs = false;
    for (unsigned i = 0; i < writer->form->role_count; i++) {
        const struct role *role = &writer->form->roles[i];
        has_outputs |= role_varies(role);
        if (placement.numbers[i] == NO_NUMBER && !role_varies(role))
            placement.numbers[i] = writer_take(writer, role);
    }
    most = has_outputs ? most : MIN(most, USUAL_COPIES);
    for (lineup->count = 0; lineup->count < most && place_outputs(writer, &placement);) {
        placement.cell = lineup->count;
        lineup->placements[lineup->count++] = placement;
    }
}

/* Each x87 copy works on fresh values at the top of the stack, and leaves it as it was. */
static void write_x87_copy(struct writer *writer, const struct placement *placement)
{
    struct buffer *out = &writer->experiment->code;
    int effect = form_stack_effect(writer->form), fresh = 0;
    for (unsigned i = 0; i < writer->form->role_count; i++)
        if (writer->form->roles[i].bank == BANK_X87 && writer->form->roles[i].written &&
            effect <= 0)
            fresh = MAX(fresh, placement->numbers[i] + 1);
    fresh = MAX(fresh, -effect);
    if (effect > 0 && writer->form->facts.mnemonic[1] != 'l' && !writer->form->facts.loads)
        fresh = 1; /* it replaces the top, too */
    for (int i = 0; i < fresh; i++)
        EMIT(out, FLD, NAMED(ST1));
    writer_copy(writer, placement);
    for (int i = 0; i < fresh + effect; i++)
        EMIT(out, FSTP, NAMED(ST0));
    writer->experiment->has_others |= fresh || effect;
}

void lineup_write_copy(struct writer *writer, const struct placement *placement, bool breaks)
{
    const struct form *form = writer->form;
    if (form_is_x87(form))
        write_x87_copy(writer, placement);
    else
        writer_copy(writer, placement);
    writer->experiment->copies++;
    for (unsigned i = 0; i < form->role_count; i++) {
        const struct role *role = &form->roles[i];
        /* Left alone, a count or an address would not stay sound. */
        bool must = role->spent || (role->addresses && role->written) ||
                    form->request.mnemonic == ZYDIS_MNEMONIC_CPUID;
        if (role_is_carried(role) && (breaks || must)) {
            writer_reset(writer, role, placement->numbers[i]);
            writer->experiment->has_others = true;
        } else {
            writer->experiment->has_dependency |= role_is_carried(role);
        }
    }
}

bool form_has_role(const struct form *form, bool (*test)(const struct role *))
{
    for (unsigned i = 0; i < form->role_count; i++)
        if (test(&form->roles[i]))
            return true;
    return false;
}

void lineup_reserve_discard(struct lineup *lineup)
{
    lineup->writer.discard = DISCARD_REGISTER;
    lineup->writer.spare[BANK_GENERAL] &= ~(1U << DISCARD_REGISTER);
}
