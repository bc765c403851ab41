#include "service/core_choice.h"

#include "base/memory.h"

static enum core_type type_of(const struct measuring_core *core)
{
    return core->worker.identity.core_type;
}

static const struct measuring_core *first_of_type(const struct service *service,
                                                  enum core_type type)
{
    for (size_t i = 0; i < service->core_count; i++)
        if (type_of(&service->cores[i]) == type)
            return &service->cores[i];
    return NULL;
}

const struct measuring_core *core_choice_default(const struct service *service)
{
    const struct measuring_core *best = &service->cores[0];
    for (size_t i = 1; i < service->core_count; i++)
        if (type_of(&service->cores[i]) < type_of(best))
            best = &service->cores[i];
    return best;
}

static const struct measuring_core *find_core(const struct service *service, int number,
                                              struct error *error)
{
    AUTO_BUFFER struct buffer cores = {0};
    for (size_t i = 0; i < service->core_count; i++) {
        const struct measuring_core *core = &service->cores[i];
        if (number == core->number)
            return core;
        buffer_printf(&cores, "%s%d", i ? ", " : "", core->number);
    }
    error_set(error, "invalid_field", "core %d does not measure; choose from %s", number,
              buffer_text(&cores));
    return NULL;
}

static const struct measuring_core *find_type(const struct service *service, enum core_type wanted,
                                              struct error *error)
{
    const struct measuring_core *core = first_of_type(service, wanted);
    if (core)
        return core;
    AUTO_BUFFER struct buffer types = {0};
    for (enum core_type type = CORE_TYPE_PERFORMANCE; type <= CORE_TYPE_LOW_POWER; type++)
        if (first_of_type(service, type))
            buffer_printf(&types, "%s%s", types.size ? " or " : "", core_type_name(type));
    error_set(error, "invalid_field", "no %s core measures; %s%s", core_type_name(wanted),
              types.size ? "`core_type` may be " : "this CPU is not hybrid, so give no `core_type`",
              buffer_text(&types));
    return NULL;
}

const struct measuring_core *core_choice_find(const struct service *service, int number,
                                              enum core_type type, struct error *error)
{
    const struct measuring_core *typed =
        type ? find_type(service, type, error) : core_choice_default(service);
    if (!typed || number == ANY_CORE)
        return typed;
    const struct measuring_core *named = find_core(service, number, error);
    if (!named || !type || type_of(named) == type)
        return named;
    error_set(error, "invalid_field", "core %d is not of the type %s; give `core` or `core_type`",
              number, core_type_name(type));
    return NULL;
}

/* An Arm CPU can have more designs of core than there are types. */
bool core_choice_are_alike(const struct measuring_core *a, const struct measuring_core *b)
{
    const struct cpu_identity *first = &a->worker.identity, *second = &b->worker.identity;
    return first->core_type == second->core_type && first->implementer == second->implementer &&
           first->part == second->part;
}

void core_choice_assign_types(struct service *service)
{
    const struct measuring_core *usual = core_choice_default(service);
    for (size_t i = 0; i < service->core_count; i++) {
        const struct measuring_core *core = &service->cores[i];
        bool is_typical = core_choice_are_alike(core, first_of_type(service, type_of(core)));
        service->pools[i].type = is_typical ? type_of(core) : CORE_TYPE_UNIFORM;
        service->pools[i].is_secondary = !core_choice_are_alike(core, usual);
    }
}
