#include "http/doctor_route.h"

#include <string.h>

#include "base/memory.h"
#include "host/checkup.h"
#include "service/noise_survey.h"
#include "store/examination.h"

#define AUTO_CHECKUP __attribute__((cleanup(checkup_free)))

static void check_store(struct checkup *checkup, struct store *store, bool thoroughly)
{
    static const char NAME[] = "store";
    bool is_sound = thoroughly && store_examine(store);
    if (store_is_damaged(store)) {
        checkup_add(checkup, NAME, CHECK_WARNING,
                    "the store is damaged, and some jobs or results are lost");
        checkup_prescribe(checkup,
                          "systemctl stop uopd uopd.socket && uopd --recover --state-dir '%s' && "
                          "systemctl start uopd",
                          store_path(store));
    } else if (is_sound) {
        checkup_add(checkup, NAME, CHECK_OK, "the store passes SQLite's quick_check");
    } else {
        checkup_add(checkup, NAME, CHECK_UNKNOWN,
                    "no damage has been met, but the store is too large to check now");
    }
}

static struct checkup examine(const struct service *service, bool thoroughly)
{
    struct checkup checkup = {.root = ""};
    for (size_t i = 0; i < service->core_count; i++) {
        const struct measuring_core *core = &service->cores[i];
        CPU_SET(core->number, &checkup.measuring);
        if (!checkup.pmu_failure)
            checkup.pmu_failure = core->worker.pmu_failure;
    }
    checkup_run(&checkup);
    check_store(&checkup, service->store, thoroughly);
    return checkup;
}

void doctor_add_findings(const struct service *service, json_t *findings)
{
    AUTO_CHECKUP struct checkup checkup = examine(service, false);
    for (const struct check *check = checkup.checks; check < checkup.checks + checkup.count;
         check++)
        /* The service has its own finding for the PMU. */
        if (check->status == CHECK_WARNING && strcmp(check->name, "pmu") != 0)
            json_array_append_new(findings, json_pack("{ss ss ss}", "code", check->name, "detail",
                                                      check->detail, "fix", check->fix));
}

static double spread_of(const struct core_noise *noise)
{
    return noise->most_cycles > 0 ? 1 - noise->least_cycles / noise->most_cycles : 0;
}

static void judge_noise(struct checkup *checkup, const struct core_noise *noise)
{
    static const char NAME[] = "noise";
    if (noise->obstacle.code) {
        checkup_add(checkup, NAME, CHECK_UNKNOWN, "core %d: %s", noise->core,
                    noise->obstacle.detail);
        return;
    }
    bool quiet = noise->trusted + 1 >= noise->trials;
    checkup_add(
        checkup, NAME, quiet ? CHECK_OK : CHECK_WARNING,
        "core %d: %u of %u short measurements were trusted; they differ by %.1f%%, at %.2f to "
        "%.2f GHz",
        noise->core, noise->trusted, noise->trials, 100 * spread_of(noise), noise->least_ghz,
        noise->most_ghz);
    if (!quiet)
        checkup_prescribe(checkup,
                          "ps -eLo psr,pcpu,user,comm --sort=-pcpu | awk '$1 == %d' | head  "
                          "# who else runs there; fix the other warnings first",
                          noise->core);
}

static json_t *noise_view(const struct core_noise *noise)
{
    bool measured = noise->trials;
    return json_pack("{si si si so? so? so?}", "core", noise->core, "trials", noise->trials,
                     "trusted", noise->trusted, "spread",
                     measured ? json_figure(spread_of(noise)) : NULL, "least_ghz",
                     measured ? json_figure(noise->least_ghz) : NULL, "most_ghz",
                     measured ? json_figure(noise->most_ghz) : NULL);
}

struct reply get_doctor(struct context *context)
{
    AUTO_CHECKUP struct checkup checkup = examine(context->service, true);
    AUTO_FREE struct core_noise *cores = noise_survey(context->service, context->call->user);
    json_t *checks = json_array(), *noise = json_array();
    for (size_t i = 0; i < context->service->core_count; i++) {
        judge_noise(&checkup, &cores[i]);
        json_array_append_new(noise, noise_view(&cores[i]));
    }
    for (const struct check *check = checkup.checks; check < checkup.checks + checkup.count;
         check++)
        json_array_append_new(checks, json_pack("{ss ss ss ss?}", "name", check->name, "status",
                                                check_status_names[check->status], "detail",
                                                check->detail, "fix", check->fix));
    return reply_ok(json_pack("{so so}", "checks", checks, "noise", noise));
}
