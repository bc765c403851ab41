/* A form that is slower than all else in the model makes it is given a unit to wait for. */
#include <math.h>

#include "learn/learner.h"
#include "learn/simulated.h"

static const double TOLERANCE = 1.06;
/* The rate of stores also depends on where the copies put them. */
static const double STORE_TOLERANCE = 1.3;

/* Noise should not split a class. */
static float rounded(double cycles)
{
    double step = cycles < 1    ? 0.05
                  : cycles < 3  ? 0.25
                  : cycles < 10 ? 0.5
                                : exp2(floor(log2(cycles)) - 3);
    return (float)fmin(round(cycles / step) * step, MAX_CLASS_CYCLES);
}

static void check_form(const struct learner *learner, struct learnt_form *form)
{
    AUTO_EXPERIMENT struct experiment copies;
    arch_form_copies(form->facts.name, form->break_period, &copies);
    double simulated = experiment_simulate(learner->model, &copies) / copies.copies;
    struct form_class *class = &form->class;
    class->is_uncertain |= simulated > 1.15 * form->throughput;
    if (class->unit ||
        form->throughput <= (form->facts.stores ? STORE_TOLERANCE : TOLERANCE) * simulated)
        return;
    class->unit = SERIAL_OWN;
    class->unit_cycles = rounded(form->throughput);
}

void learn_dividers(struct learner *learner)
{
    for (struct learnt_form *form = learner->forms; form < learner->forms + learner->form_count;
         form++) {
        if (!form->facts.uses_divider || !(form->throughput > 1))
            continue;
        bool is_vector = form->facts.vector_bits || form->facts.uses_x87_registers;
        form->class.unit = is_vector ? SERIAL_VECTOR_DIVIDER : SERIAL_DIVIDER;
        form->class.unit_cycles = rounded(form->throughput);
    }
}

void learn_serial_units(struct learner *learner)
{
    for (size_t i = 0;
         i < learner->form_count && learner_report(learner, "checks", i, learner->form_count); i++)
        if (learner->forms[i].throughput > 0)
            check_form(learner, &learner->forms[i]);
}
