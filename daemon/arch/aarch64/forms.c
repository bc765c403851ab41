/* AArch64 has no forms: none is found, so nothing is ever generated for one. */
#include "arch/forms.h"

#include "arch/usage.h"

const char *arch_forms_obstacle(void)
{
    return "instruction forms are known for x86-64 only, and this host is AArch64; write the "
           "instruction out in `asm`";
}

bool arch_form_find(const char *spelling, struct form_facts *facts)
{
    (void)spelling, (void)facts;
    return false;
}

void arch_form_mnemonic(const char *text, char mnemonic[FORM_NAME_BYTES])
{
    (void)text;
    *mnemonic = '\0';
}

struct form_facts *arch_forms_scan(size_t *count)
{
    *count = 0;
    return NULL;
}

struct chain *arch_form_chains(const char *name, size_t *count, const char **reason)
{
    (void)name;
    *count = 0;
    *reason = arch_forms_obstacle();
    return NULL;
}

bool arch_helper_experiment(unsigned helper, struct experiment *experiment)
{
    (void)helper, (void)experiment;
    return false;
}

void arch_form_copies(const char *name, unsigned break_period, struct experiment *experiment)
{
    (void)name, (void)break_period, (void)experiment;
}

bool arch_form_sample(const char *name, struct experiment *experiment)
{
    (void)name;
    *experiment = (struct experiment){0};
    return false;
}

bool arch_form_beside(const char *name, const char *blocker_name, unsigned count,
                      struct experiment *experiment)
{
    (void)name, (void)blocker_name, (void)count, (void)experiment;
    return false;
}

bool arch_form_mix(const char *name, const char *blocker_name, double blockers_per_copy,
                   bool in_runs, struct experiment *experiment)
{
    (void)blocker_name, (void)blockers_per_copy, (void)in_runs;
    return arch_form_sample(name, experiment);
}

bool arch_form_padded(const char *name, struct padding padding, struct experiment *experiment)
{
    (void)padding;
    return arch_form_sample(name, experiment);
}

bool arch_form_on_one_register(const char *name, struct experiment *experiment)
{
    return arch_form_sample(name, experiment);
}

bool arch_form_moves_back_and_forth(const char *name, struct experiment *experiment)
{
    return arch_form_sample(name, experiment);
}

bool arch_usage(struct code code, size_t offset, struct instruction_usage *usage)
{
    (void)code, (void)offset, (void)usage;
    return false;
}

const char *arch_tracked_register_name(unsigned number)
{
    (void)number;
    return "";
}

/* Another architecture's blockers are loaded unchecked, like its events. */
const char *arch_blocker_objection(const char *spelling)
{
    (void)spelling;
    return NULL;
}
