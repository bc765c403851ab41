#include "service/core_choice.h"

#include "base/memory.h"

static enum core_type type_of(const struct measurer *measurer)
{
    return measurer->worker.identity.core_type;
}

static const struct measurer *first_of_type(const struct service *service, enum core_type type)
{
    for (size_t i = 0; i < service->measure_thread_count; i++)
        if (type_of(&service->measure_threads[i].measurer) == type)
            return &service->measure_threads[i].measurer;
    return NULL;
}

const struct measurer *core_choice_default(const struct service *service)
{
    const struct measurer *best = &service->measure_threads[0].measurer;
    for (size_t i = 1; i < service->measure_thread_count; i++)
        if (type_of(&service->measure_threads[i].measurer) < type_of(best))
            best = &service->measure_threads[i].measurer;
    return best;
}

static const struct measurer *find_core(const struct service *service, int core,
                                        struct error *error)
{
    AUTO_BUFFER struct buffer cores = {0};
    for (size_t i = 0; i < service->measure_thread_count; i++) {
        const struct measurer *measurer = &service->measure_threads[i].measurer;
        if (core == measurer->core)
            return measurer;
        buffer_printf(&cores, "%s%d", i ? ", " : "", measurer->core);
    }
    error_set(error, "invalid_field", "core %d does not measure; choose from %s", core,
              buffer_text(&cores));
    return NULL;
}

static const struct measurer *find_type(const struct service *service, enum core_type wanted,
                                        struct error *error)
{
    const struct measurer *measurer = first_of_type(service, wanted);
    if (measurer)
        return measurer;
    AUTO_BUFFER struct buffer types = {0};
    for (enum core_type type = CORE_TYPE_PERFORMANCE; type <= CORE_TYPE_LOW_POWER; type++)
        if (first_of_type(service, type))
            buffer_printf(&types, "%s%s", types.size ? " or " : "", core_type_name(type));
    error_set(error, "invalid_field", "no %s core measures; %s%s", core_type_name(wanted),
              types.size ? "`core_type` may be " : "this CPU is not hybrid, so give no `core_type`",
              buffer_text(&types));
    return NULL;
}

const struct measurer *core_choice_find(const struct service *service, int core,
                                        enum core_type type, struct error *error)
{
    const struct measurer *typed =
        type ? find_type(service, type, error) : core_choice_default(service);
    if (!typed || core == ANY_CORE)
        return typed;
    const struct measurer *named = find_core(service, core, error);
    if (!named || !type || type_of(named) == type)
        return named;
    error_set(error, "invalid_field", "core %d is not of the type %s; give `core` or `core_type`",
              core, core_type_name(type));
    return NULL;
}

/* An Arm CPU can have more designs of core than there are types. */
bool core_choice_are_alike(const struct measurer *a, const struct measurer *b)
{
    const struct cpu_identity *first = &a->worker.identity, *second = &b->worker.identity;
    return first->core_type == second->core_type && first->implementer == second->implementer &&
           first->part == second->part;
}

void core_choice_assign_slots(struct service *service)
{
    const struct measurer *usual = core_choice_default(service);
    for (size_t i = 0; i < service->measure_thread_count; i++) {
        const struct measure_thread *thread = &service->measure_threads[i];
        const struct measurer *measurer = &thread->measurer;
        bool is_typical =
            core_choice_are_alike(measurer, first_of_type(service, type_of(measurer)));
        thread->slot->type = is_typical ? type_of(measurer) : CORE_TYPE_UNIFORM;
        thread->slot->is_secondary = !core_choice_are_alike(measurer, usual);
    }
}
