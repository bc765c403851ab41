#include "model/model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "model/port_load.h"

_Static_assert(MODEL_PARAMETERS <= 64, "each parameter has a bit in `uncertain`");

const char *const domain_names[] = {"integer", "float", NULL};
const char *const serial_unit_names[] = {"divider", "vector_divider", "own", NULL};

void model_add_form(struct model *model, const char *name, const struct form_class *class)
{
    size_t number = 0;
    while (number < model->class_count &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding
           memcmp(&model->classes[number], class, sizeof *class) != 0)
        number++;
    if (number == model->class_count)
        *APPEND(model->classes, model->class_count) = *class;
    *APPEND(model->forms, model->form_count) = (struct model_form){xstrdup(name), number};
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct model_form *)a)->name, ((const struct model_form *)b)->name);
}

void model_sort_forms(struct model *model)
{
    if (model->form_count)
        qsort(model->forms, model->form_count, sizeof *model->forms, by_name);
}

const struct form_class *model_find_form(const struct model *model, const char *name)
{
    struct model_form key = {.name = (char *)name};
    const struct model_form *form =
        model->form_count ? bsearch(&key, model->forms, model->form_count, sizeof key, by_name)
                          : NULL;
    return form ? &model->classes[form->class] : NULL;
}

unsigned form_class_uops(const struct form_class *class)
{
    unsigned uops = (class->load_set != NO_SET) + (class->store_set != NO_SET);
    for (unsigned i = 0; i < class->use_count; i++)
        uops += class->uses[i].uops;
    return uops;
}

unsigned form_class_longest_latency(const struct form_class *class)
{
    unsigned longest = class->latency;
    for (unsigned i = 0; i < class->pair_count; i++)
        longest = MAX(longest, class->pairs[i].cycles);
    return longest;
}

unsigned form_class_all_uses(const struct model *model, const struct form_class *class,
                             struct set_use uses[MAX_MODEL_PORT_SETS])
{
    unsigned count = 0;
    for (int set = 0; set < (int)model->set_count; set++) {
        unsigned uops = (set == class->load_set) + (set == class->store_set), place = count;
        for (unsigned i = 0; i < class->use_count; i++)
            uops += class->uses[i].set == set ? class->uses[i].uops : 0;
        if (!uops)
            continue;
        const char *name = model->sets[set].name.text;
        for (; place && strcmp(model->sets[uses[place - 1].set].name.text, name) > 0; place--)
            uses[place] = uses[place - 1];
        uses[place] = (struct set_use){set, uops};
        count++;
    }
    return count;
}

double model_throughput(const struct model *model, const struct form_class *class)
{
    struct port_load load = {0};
    port_load_add_class(&load, model, class, 1);
    return fmax(fmax(class->slots / model->parameters[RENAME_WIDTH], class->unit_cycles),
                port_load_cycles(&load, NULL));
}

struct model_name model_name_ports(const struct model *model, uint32_t ports)
{
    AUTO_BUFFER struct buffer text = {0};
    const char *last = NULL;
    for (; ports; ports &= ports - 1) {
        const char *port = model->ports[__builtin_ctz(ports)].text;
        size_t prefix = strlen(port) - 1;
        bool continues = last && strlen(last) == prefix + 1 && strncmp(last, port, prefix) == 0;
        buffer_printf(&text, "%s%s", last && !continues ? "_" : "",
                      port + (continues ? prefix : 0));
        last = port;
    }
    struct model_name name;
    snprintf(name.text, sizeof name.text, "%s", buffer_text(&text));
    return name;
}

void model_free(struct model *model)
{
    free(model->origin.cpu);
    free(model->origin.date);
    free(model->origin.version);
    free(model->origin.method);
    for (size_t i = 0; i < model->form_count; i++)
        free(model->forms[i].name);
    free(model->forms);
    free(model->classes);
    *model = (struct model){0};
}
