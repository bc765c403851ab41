/* Copies of a form among other instructions: blockers, fillers and branches. */
#include <math.h>
#include <sys/param.h>

#include "arch/emit.h"
#include "arch/x86_64/forms/lineup.h"

enum {
    COPIES_BESIDE_BLOCKER = 6,
    /* Short enough for any scheduler to see past. */
    LONGEST_BLOCKER_RUN = 48,
    BLOCKER_MEMORY_OFFSET = 0xe00,
    MIXED_COPIES = 8,
    /* The blocker chooses first, and leaves the registers that a high byte needs. */
    BLOCKER_REGISTERS = 0xff00,
};

/* Two forms that share no register. It must not move. */
struct pairing {
    struct form form, blocker;
    struct lineup copies, blockers;
};

static bool is_mmx(const struct role *role)
{
    return role->bank == BANK_MMX;
}

static bool is_fixed_register(const struct role *role)
{
    return role->slot == NO_SLOT && role->bank != BANK_FLAGS;
}

static bool pair_up(struct pairing *pair, const char *name, const char *blocker_name,
                    unsigned copies, struct experiment *experiment)
{
    *experiment = (struct experiment){0};
    if (!form_load(name, &pair->form) || !form_load(blocker_name, &pair->blocker) ||
        (form_is_x87(&pair->form) && form_has_role(&pair->blocker, is_mmx)))
        return false;
    struct writer *own = &pair->copies.writer, *other = &pair->blockers.writer;
    struct placement first = writer_start(own, &pair->form, experiment);
    struct placement first_blocker = writer_start(other, &pair->blocker, experiment);
    if (form_has_role(&pair->form, role_is_carried))
        lineup_reserve_discard(&pair->copies);
    other->memory_address = FORM_MEMORY_ADDRESS + BLOCKER_MEMORY_OFFSET;
    other->spare[BANK_GENERAL] &= BLOCKER_REGISTERS;
    uint32_t offered[BANKS];
    for (enum bank bank = 0; bank < BANKS; bank++)
        offered[bank] = other->spare[bank] &= own->spare[bank];
    bool rotates =
        form_has_role(&pair->blocker, role_waits_for_itself) || pair->blocker.facts.stores;
    lineup_place(&pair->blockers, first_blocker, rotates ? MOST_BLOCKER_OUTPUTS : 1);
    for (enum bank bank = 0; bank < BANKS; bank++)
        own->spare[bank] &= ~(offered[bank] & ~other->spare[bank]);
    lineup_place(&pair->copies, first, copies);
    return pair->copies.count && pair->blockers.count;
}

static void write_blockers(struct lineup *blockers, unsigned *written, unsigned end)
{
    while (*written < end)
        writer_copy(&blockers->writer, &blockers->placements[(*written)++ % blockers->count]);
}

bool arch_form_beside(const char *name, const char *blocker_name, unsigned count,
                      struct experiment *experiment)
{
    struct pairing pair;
    if (!pair_up(&pair, name, blocker_name, COPIES_BESIDE_BLOCKER, experiment))
        return false;
    /* In runs, since a port loses a cycle wherever results of different latencies meet on it.
     * Among NOPs singly, since a renamer can read only so many registers in a cycle. */
    unsigned run = pair.blocker.facts.has_output ? MAX(LONGEST_BLOCKER_RUN / count, 1) : 1;
    for (unsigned i = 0, written = 0; i < pair.copies.count; i++) {
        lineup_write_copy(&pair.copies.writer, &pair.copies.placements[i], false);
        if ((i + 1) % run == 0 || i + 1 == pair.copies.count)
            write_blockers(&pair.blockers, &written, (i + 1) * count);
    }
    return true;
}

bool arch_form_mix(const char *name, const char *blocker_name, double blockers_per_copy,
                   bool in_runs, struct experiment *experiment)
{
    struct pairing pair;
    if (!pair_up(&pair, name, blocker_name, MIXED_COPIES, experiment))
        return false;
    for (unsigned i = 0, written = 0; i < pair.copies.count; i++) {
        lineup_write_copy(&pair.copies.writer, &pair.copies.placements[i], true);
        if (!in_runs || i + 1 == pair.copies.count)
            write_blockers(&pair.blockers, &written, lround((i + 1) * blockers_per_copy));
    }
    return true;
}

static void write_padding(struct buffer *out, struct padding padding)
{
    if (padding.branch != BRANCH_NONE)
        buffer_append(out, padding.branch == BRANCH_IF_ZERO ? "\x74" : "\x75", 2);
    for (unsigned i = 0; i < padding.fillers; i++)
        if (padding.uses_nops)
            arch_emit_nop(out, 3);
        else
            EMIT(out, XOR, general(DISCARD_REGISTER, 32), general(DISCARD_REGISTER, 32));
}

bool arch_form_padded(const char *name, struct padding padding, struct experiment *experiment)
{
    struct form form;
    struct lineup copies;
    *experiment = (struct experiment){0};
    if (!form_load(name, &form))
        return false;
    struct placement first = writer_start(&copies.writer, &form, experiment);
    lineup_reserve_discard(&copies);
    lineup_place(&copies, first, MIXED_COPIES);
    for (unsigned i = 0; i < copies.count; i++) {
        lineup_write_copy(&copies.writer, &copies.placements[i], true);
        write_padding(&experiment->code, padding);
    }
    return experiment->copies > 0;
}

const char *arch_blocker_objection(const char *spelling)
{
    struct form form;
    if (!form_load(spelling, &form))
        return "is not an instruction form, such as 'rorx r64, r64, imm8'";
    if (form.facts.skipped || form_is_x87(&form))
        return "cannot be run in a row";
    if (form_has_role(&form, is_fixed_register) || form_has_role(&form, role_is_carried) ||
        form.has_high_byte)
        return "has an implicit operand or a high byte, which the measured form may need";
    return NULL;
}
