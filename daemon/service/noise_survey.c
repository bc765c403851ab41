#include "service/noise_survey.h"

#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "queue/history.h"
#include "service/submit.h"

enum {
    PATIENCE_SECONDS = 20
};

/* A NOP needs the core's whole width, so anything else on the core shows. */
static void start_trial(struct service *service, const struct user *user, struct core_noise *noise,
                        struct submission *submission)
{
    int budget_ms = MIN(NOISE_BUDGET_MS, service->quotas.budget_ms);
    AUTO_JSON json_t *request = json_pack("{ss si si ss}", "asm", "nop", "core", noise->core,
                                          "budget_ms", budget_ms, "label", "uop doctor");
    if (!noise->obstacle.code)
        submit_job(service, (struct sender){user, NULL}, SUBMISSION_MEASUREMENT, request,
                   submission, &noise->obstacle);
}

static void take_in(double value, unsigned earlier, double *least, double *most)
{
    *least = earlier ? MIN(*least, value) : value;
    *most = earlier ? MAX(*most, value) : value;
}

static bool is_uncalibrated(json_t *job)
{
    size_t i;
    json_t *warning;
    json_array_foreach (json_object_get(json_object_get(job, "result"), "warnings"), i, warning)
        if (strcmp(json_text(warning, "code", ""), "uncalibrated") == 0)
            return true;
    return false;
}

static void count_trial(struct core_noise *noise, json_t *job)
{
    const char *quality;
    double cycles, ghz;
    if (json_unpack(job, "{s{ss s{sF} s{sF}}}", "result", "quality", &quality, "cycles", "value",
                    &cycles, "sampling", "core_ghz", &ghz) < 0) {
        error_set(&noise->obstacle, "not_measured", "%s",
                  json_text(json_object_get(job, "error"), "detail",
                            "other jobs keep it busy; try again later"));
        return;
    }
    if (is_uncalibrated(job))
        return;
    take_in(cycles, noise->trials, &noise->least_cycles, &noise->most_cycles);
    take_in(ghz, noise->trials, &noise->least_ghz, &noise->most_ghz);
    noise->trials++;
    noise->trusted += strcmp(quality, "trusted") == 0;
}

static void finish_trial(struct service *service, struct core_noise *noise,
                         const struct submission *submission, int64_t deadline_ns)
{
    struct error *error = &noise->obstacle;
    queue_wait(service->queue, submission, 0, 1, clock_ms_until(deadline_ns) / 1000.0, NULL);
    if (!queue_cancel(service->queue, submission, 0, error))
        return;
    AUTO_JSON json_t *job = history_job(service->store, service->queue, submission, 0, error);
    if (job)
        count_trial(noise, job);
    store_begin(service->store);
    job_store_hide(service->store, submission->number);
    store_end(service->store, error);
}

struct core_noise *noise_survey(struct service *service, const struct user *user)
{
    size_t count = service->core_count;
    struct core_noise *cores = xcalloc(count, sizeof *cores);
    AUTO_FREE struct submission *submissions = xcalloc(count, sizeof *submissions);
    for (size_t i = 0; i < count; i++)
        cores[i].core = service->cores[i].number;
    int64_t deadline_ns = clock_now_ns() + PATIENCE_SECONDS * NS_PER_SECOND;
    /* All cores at once, as they will be in use. */
    for (int trial = 0; trial < NOISE_TRIALS; trial++) {
        for (size_t i = 0; i < count; i++)
            start_trial(service, user, &cores[i], &submissions[i]);
        for (size_t i = 0; i < count; i++)
            if (!cores[i].obstacle.code)
                finish_trial(service, &cores[i], &submissions[i], deadline_ns);
    }
    for (size_t i = 0; i < count; i++)
        if (!cores[i].trials && !cores[i].obstacle.code)
            error_set(&cores[i].obstacle, "uncalibrated",
                      "its quiet rates are not known yet; run `uop mapping new`");
    retention_wake(service->retention);
    return cores;
}
