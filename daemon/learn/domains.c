/* Which vector forms run among the integer units, and which among the floating-point ones. A chain
 * that goes from one kind to the other and back takes longer than its latencies. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "learn/learner.h"

/* They leave the value as it is, since the last register is zero. */
static const char *const STEPS[][2] = {
    {"paddd xmm0, xmm3", "addps xmm0, xmm3"},
    {"vpaddd xmm0, xmm0, xmm3", "vaddps xmm0, xmm0, xmm3"},
};
static const char ZERO[] = "# LLVM-EXEGESIS-DEFREG XMM3 0\n";
static const double NEAR = 0.35;

static double time_text(struct learner *learner, const char *first, const char *second)
{
    AUTO_FREE char *text = xasprintf("%s%s; %s", ZERO, first, second);
    AUTO_EXPERIMENT struct experiment experiment;
    learner_try_text(learner, text, &experiment, &(struct error){0});
    double cycles = learner_time(learner, &experiment, 0);
    return fabs(cycles - round(cycles)) < NEAR / 2
               ? cycles
               : fmin(cycles, learner_time(learner, &experiment, 1));
}

/* The form as text, with xmm0 as its result and one of its sources, as in `vpand xmm0, xmm0, xmm2`.
 * Returns false unless it has only xmm registers and immediates. */
static bool write_chain(const struct learnt_form *form, bool reads_result, struct buffer *text)
{
    AUTO_FREE char *copy = xstrdup(form->name);
    char *rest = copy;
    buffer_printf(text, "%s", strsep(&rest, " "));
    unsigned count = 0;
    for (const char *operand; (operand = strsep(&rest, " ")); count++) {
        bool is_register = strncmp(operand, "xmm", 3) == 0;
        if (!is_register && strcmp(operand, "imm8") != 0)
            return false;
        bool is_chained = count == 0 || (count == 1 && !reads_result);
        buffer_printf(text, "%s %s", count ? "," : "",
                      !is_register ? "1"
                      : is_chained ? "xmm0"
                                   : "xmm2");
    }
    return count > 1;
}

static enum domain find_domain(struct learner *learner, const struct learnt_form *form)
{
    AUTO_BUFFER struct buffer text = {0};
    bool is_vex = form->name[0] == 'v';
    if (!write_chain(form, form->own_latency > 0, &text))
        return DOMAIN_NONE;
    double alone = time_text(learner, text.data, ""), extra[2];
    for (int kind = 0; kind < 2; kind++)
        extra[kind] = time_text(learner, text.data, STEPS[is_vex][kind]) - alone -
                      time_text(learner, STEPS[is_vex][kind], "");
    double bypass = learner->model->parameters[BYPASS_CYCLES];
    for (int kind = 0; kind < 2; kind++)
        if (fabs(extra[kind]) < NEAR && fabs(extra[!kind] - bypass) < NEAR)
            return DOMAIN_INTEGER + kind;
    return DOMAIN_NONE;
}

static void set_domain(struct learner *learner, const char *mnemonic, enum domain domain)
{
    for (struct learnt_form *form = learner->forms; form < learner->forms + learner->form_count;
         form++)
        if (form->facts.vector_bits && form->class.use_count &&
            strcmp(form->facts.mnemonic, mnemonic) == 0)
            form->class.domain = domain;
}

/* One form stands for all of its mnemonic. */
void learn_domains(struct learner *learner)
{
    const char *const *steps = STEPS[0];
    double bypass = round(time_text(learner, steps[0], steps[1]) -
                          time_text(learner, steps[0], "") - time_text(learner, steps[1], ""));
    if (!(bypass > 0) || !parameter_allows(BYPASS_CYCLES, bypass))
        return;
    learner->model->parameters[BYPASS_CYCLES] = bypass;
    for (size_t i = 0;
         i < learner->form_count && learner_report(learner, "domains", i, learner->form_count);
         i++) {
        const struct learnt_form *form = &learner->forms[i];
        if (!(form->throughput > 0) || !form->class.use_count || form->class.domain)
            continue;
        enum domain domain = find_domain(learner, form);
        if (domain)
            set_domain(learner, form->facts.mnemonic, domain);
    }
}
