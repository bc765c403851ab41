/* Code that shows whether a core resolves a form as it renames it. */
#include "arch/x86_64/forms/lineup.h"

static bool is_free_register(const struct role *role)
{
    return role->slot != NO_SLOT && role->part == PART_WHOLE && role->bank < BANK_X87 &&
           !role->is_write_mask;
}

/* Gives the last two register operands, if one register could be both. */
static bool find_twins(const struct form *form, unsigned *first, unsigned *second)
{
    unsigned found = 0;
    *first = *second = 0;
    for (unsigned i = 0; i < form->role_count; i++) {
        if (is_free_register(&form->roles[i])) {
            *first = *second;
            *second = i;
            found++;
        }
    }
    const struct role *a = &form->roles[*first], *b = &form->roles[*second];
    return found >= 2 && !form->facts.loads && !form->facts.stores && a->bank == b->bank;
}

bool arch_form_on_one_register(const char *name, struct experiment *experiment)
{
    struct form form;
    struct writer writer;
    unsigned first, second;
    *experiment = (struct experiment){.copies = 1};
    if (!form_load(name, &form) || !find_twins(&form, &first, &second))
        return false;
    const struct role *twin = &form.roles[first];
    if (!(twin->read || form.facts.only_moves) || form.roles[0].bank != twin->bank ||
        !form.roles[0].written || twin->high_byte != form.roles[second].high_byte)
        return false;
    struct placement placement = writer_start(&writer, &form, experiment);
    int number = writer_take(&writer, twin);
    for (unsigned i = 0; i < form.role_count; i++)
        if (is_free_register(&form.roles[i]) && form.roles[i].bank == twin->bank)
            placement.numbers[i] = number;
    writer_place_rest(&writer, &placement);
    if (!writer_copy(&writer, &placement))
        return false;
    for (unsigned i = 0; i < form.role_count; i++)
        if (role_is_carried(&form.roles[i]))
            writer_reset(&writer, &form.roles[i], placement.numbers[i]);
    return true;
}

bool arch_form_moves_back_and_forth(const char *name, struct experiment *experiment)
{
    struct form form;
    struct writer writer;
    unsigned first, second;
    *experiment = (struct experiment){.copies = 2};
    if (!form_load(name, &form) || !find_twins(&form, &first, &second) || form.role_count != 2 ||
        !form.facts.only_moves)
        return false;
    struct placement placement = writer_start(&writer, &form, experiment);
    int numbers[] = {writer_take(&writer, &form.roles[second]),
                     writer_take(&writer, &form.roles[second])};
    for (unsigned i = 0; i < 2; i++) {
        placement.numbers[first] = numbers[i];
        placement.numbers[second] = numbers[!i];
        if (!writer_copy(&writer, &placement))
            return false;
    }
    return true;
}

bool form_has_same_sources(const struct form *form)
{
    unsigned first, second;
    return find_twins(form, &first, &second) &&
           form->roles[first].number == form->roles[second].number &&
           form->roles[first].high_byte == form->roles[second].high_byte;
}
