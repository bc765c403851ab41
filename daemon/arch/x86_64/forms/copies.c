/* Independent copies of a form. */
#include "arch/x86_64/forms/lineup.h"

enum {
    /* With fewer registers, a form that reads its output may wait for it. */
    ENOUGH_REGISTERS = 6
};

static bool is_carried_flags(const struct role *role)
{
    return role_is_carried(role) && role->bank == BANK_FLAGS;
}

void arch_form_copies(const char *name, unsigned break_period, struct experiment *experiment)
{
    struct form form;
    struct lineup lineup;
    *experiment = (struct experiment){0};
    if (!form_load(name, &form))
        return;
    struct placement placement = writer_start(&lineup.writer, &form, experiment);
    if (break_period && form_has_role(&form, is_carried_flags))
        lineup_reserve_discard(&lineup);
    lineup_place(&lineup, placement, MOST_COPIES);
    if (form_has_role(&form, role_is_carried) && break_period && lineup.count > break_period)
        lineup.count -= lineup.count % break_period;
    for (unsigned i = 0; i < lineup.count; i++) {
        bool breaks = break_period && ((i + 1) % break_period == 0 || i + 1 == lineup.count);
        lineup_write_copy(&lineup.writer, &lineup.placements[i], breaks);
    }
    experiment->has_few_registers =
        form_has_role(&form, role_waits_for_itself) && lineup.count < ENOUGH_REGISTERS;
}
