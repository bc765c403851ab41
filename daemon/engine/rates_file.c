#include "engine/rates_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "base/log.h"

enum {
    /* Raise it when a canary's code changes. */
    RATES_VERSION = 1
};

static const char *const keys[RATE_COUNT] = {RATE_KEYS};

/* A hypervisor chooses the vendor's and the microcode's text, so they could hold a slash. */
static char *name_file(const struct measurer *measurer)
{
    const struct cpu_identity *cpu = &measurer->core->worker.identity;
    const char *microcode = measurer->shared->machine.microcode;
    char *name = cpu->architecture == ARCH_X86_64
                     ? xasprintf("rates-%s-%x-%x-%x-%d-%s.json", cpu->vendor, cpu->family,
                                 cpu->model, cpu->stepping, cpu->core_type, microcode)
                     : xasprintf("rates-%x-%x.json", cpu->implementer, cpu->part);
    for (char *slash; (slash = strchr(name, '/'));)
        *slash = '_';
    return name;
}

void rates_file_read(const struct measurer *measurer, double rates[RATE_COUNT])
{
    AUTO_FREE char *name = name_file(measurer);
    AUTO_CLOSE int fd = openat(measurer->shared->state_folder, name, O_RDONLY | O_CLOEXEC);
    AUTO_JSON json_t *file = fd < 0 ? NULL : json_loadfd(fd, 0, NULL);
    bool is_current = json_integer_value(json_object_get(file, "version")) == RATES_VERSION;
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        double value = json_number_value(json_object_get(file, keys[rate]));
        rates[rate] = is_current && value > 0 && value <= WIDEST_CORE ? value : 0;
    }
}

void rates_file_write(const struct measurer *measurer, const double rates[RATE_COUNT])
{
    AUTO_JSON json_t *file = json_pack("{si}", "version", RATES_VERSION);
    for (int rate = 0; rate < RATE_COUNT; rate++)
        if (rates[rate])
            json_object_set_new(file, keys[rate], json_real(rates[rate]));
    int folder = measurer->shared->state_folder;
    AUTO_FREE char *name = name_file(measurer),
                   *draft = xasprintf("%s.%d", name, measurer->core->number);
    AUTO_CLOSE int fd = openat(folder, draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0 || json_dumpfd(file, fd, JSON_INDENT(2) | JSON_REAL_PRECISION(4)) < 0 ||
        renameat(folder, draft, folder, name) < 0)
        log_warning("cannot keep the learnt rates in %s: %s", name, strerror(errno));
}
