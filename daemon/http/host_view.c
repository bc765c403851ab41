#include "http/host_view.h"

#include "compile/compilers.h"
#include "config.h"
#include "http/doctor_route.h"
#include "http/mapping_view.h"
#include "service/core_choice.h"
#include "views/outcome_view.h"

/* In the keys of a mapping's `match`. */
static json_t *identity_view(const struct cpu_identity *identity)
{
    json_t *view = identity->architecture == ARCH_X86_64
                       ? json_pack("{ss si si si}", "vendor", identity->vendor, "family",
                                   (int)identity->family, "model", (int)identity->model, "stepping",
                                   (int)identity->stepping)
                       : json_pack("{si si}", "implementer", (int)identity->implementer, "part",
                                   (int)identity->part);
    if (identity->core_type != CORE_TYPE_UNIFORM)
        json_object_set_new(view, "core_type", json_string(core_type_name(identity->core_type)));
    return view;
}

static json_t *core_view(const struct measuring_core *core, const struct catalog *catalog)
{
    const struct cpu_identity *identity = &core->worker.identity;
    const struct mapping *mapping = catalog_match(catalog, identity);
    return json_pack("{si ss so ss? sb}", "core", core->number, "cpu", identity->name, "identity",
                     identity_view(identity), "mapping", mapping ? mapping->name : NULL, "pmu",
                     !core->worker.pmu_failure);
}

json_t *host_view(const struct service *service, const struct catalog *catalog,
                  const struct user *user)
{
    json_t *cores = json_array(), *details = json_array();
    for (size_t i = 0; i < service->core_count; i++) {
        json_array_append_new(cores, json_integer(service->cores[i].number));
        json_array_append_new(details, core_view(&service->cores[i], catalog));
    }
    __attribute__((cleanup(notes_free))) struct notes findings = {0};
    service_list_findings(service, catalog, &findings);
    AUTO_JSON json_t *mappings = catalog_view(catalog);
    const struct machine *machine = &service->shared.machine;
    struct load load = queue_load(service->queue);

    json_t *view = core_view(core_choice_default(service), catalog);
    json_object_del(view, "core");
    AUTO_JSON json_t *rest = json_pack(
        "{ss so so sb ss? ss ss s{so sf} sI so sO}", "architecture", architecture_name(ARCH_NATIVE),
        "cores", cores, "core_details", details, "shares_core", service->shared.shares_core,
        "microcode", machine->microcode[0] ? machine->microcode : NULL, "kernel", machine->kernel,
        "version", PACKAGE_VERSION, "timer", "ghz",
        json_figure(machine->timer.ticks_per_second / 1e9), "step_ticks", machine->timer.step,
        "queued", (json_int_t)load.jobs + (json_int_t)load.items, "findings",
        notes_view(&findings, "code", "detail"), "mapping_errors",
        json_object_get(mappings, "errors"));
    json_object_update(view, rest);
    json_object_set_new(view, "compilers", compilers_list());
    doctor_add_findings(service, json_object_get(view, "findings"));
    json_object_set_new(view, "user",
                        json_pack("{ss sb}", "name", user->name, "admin", user->is_admin));
    return view;
}
