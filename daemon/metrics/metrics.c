#include "metrics/metrics.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "config.h"

static const double BOUNDS[] = {0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 60, 600, 3600};

struct series {
    char *labels;
    uint64_t count;
    /* Of a histogram. */
    uint64_t within[COUNT_OF(BOUNDS)];
    double sum;
};

struct family {
    const char *name, *help;
    struct series *series;
    size_t count;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int connections;
static struct family jobs = {.name = "uopd_jobs_total",
                             .help = "Jobs and items of batches that have ended."};
static struct family waits = {.name = "uopd_job_wait_seconds",
                              .help = "Time from a job's arrival to its start."};
static struct family runs = {.name = "uopd_job_run_seconds", .help = "Time that a job ran."};
static struct family replies = {.name = "uopd_http_replies_total",
                                .help = "HTTP replies, by status."};
static struct family drops = {.name = "uopd_dropped_connections_total",
                              .help = "Connections closed before they had named a user."};

/* Takes the labels over. */
static void observe(struct family *family, char *labels, double value)
{
    AUTO_FREE char *wanted = labels;
    pthread_mutex_lock(&lock);
    size_t place = 0;
    while (place < family->count && strcmp(family->series[place].labels, wanted) != 0)
        place++;
    if (place == family->count)
        APPEND(family->series, family->count)->labels = TAKE(wanted);
    struct series *series = &family->series[place];
    series->count++;
    series->sum += value;
    for (size_t i = 0; i < COUNT_OF(BOUNDS); i++)
        series->within[i] += value <= BOUNDS[i];
    pthread_mutex_unlock(&lock);
}

void metrics_count_job(const char *kind, const char *state, const char *quality,
                       double seconds_waited, double seconds_run)
{
    observe(&jobs,
            xasprintf("kind=\"%s\",state=\"%s\",quality=\"%s\"", kind, state,
                      quality ? quality : "none"),
            0);
    if (seconds_waited >= 0)
        observe(&waits, xasprintf("kind=\"%s\"", kind), seconds_waited);
    if (seconds_run >= 0)
        observe(&runs, xasprintf("kind=\"%s\"", kind), seconds_run);
}

void metrics_count_reply(unsigned status)
{
    observe(&replies, xasprintf("code=\"%u\"", status), 0);
}

void metrics_change_connections(int change)
{
    connections += change;
}

void metrics_count_dropped_connection(const char *reason)
{
    observe(&drops, xasprintf("reason=\"%s\"", reason), 0);
}

static void print_heading(struct buffer *text, const char *name, const char *type, const char *help)
{
    buffer_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_gauge(struct buffer *text, const char *name, uint64_t value, const char *help)
{
    print_heading(text, name, "gauge", help);
    buffer_printf(text, "%s %" PRIu64 "\n", name, value);
}

static void print_counter(struct buffer *text, const struct family *family)
{
    print_heading(text, family->name, "counter", family->help);
    for (size_t i = 0; i < family->count; i++)
        buffer_printf(text, "%s{%s} %" PRIu64 "\n", family->name, family->series[i].labels,
                      family->series[i].count);
}

static void print_histogram(struct buffer *text, const struct family *family)
{
    const char *name = family->name;
    print_heading(text, name, "histogram", family->help);
    for (size_t i = 0; i < family->count; i++) {
        const struct series *series = &family->series[i];
        for (size_t j = 0; j < COUNT_OF(BOUNDS); j++)
            buffer_printf(text, "%s_bucket{%s,le=\"%g\"} %" PRIu64 "\n", name, series->labels,
                          BOUNDS[j], series->within[j]);
        buffer_printf(text, "%s_bucket{%s,le=\"+Inf\"} %" PRIu64 "\n", name, series->labels,
                      series->count);
        buffer_printf(text, "%s_sum{%s} %.6f\n", name, series->labels, series->sum);
        buffer_printf(text, "%s_count{%s} %" PRIu64 "\n", name, series->labels, series->count);
    }
}

char *metrics_text(const struct metrics_gauges *gauges)
{
    struct buffer text = {0};
    print_heading(&text, "uopd_build_info", "gauge", "The daemon's version.");
    buffer_printf(&text, "uopd_build_info{version=\"%s\"} 1\n", PACKAGE_VERSION);
    print_gauge(&text, "uopd_queued", gauges->waiting_jobs + gauges->waiting_items,
                "Jobs and items of batches that have not ended.");
    print_gauge(&text, "uopd_waiting_jobs", gauges->waiting_jobs, "Single jobs in the queue.");
    print_gauge(&text, "uopd_waiting_items", gauges->waiting_items,
                "Items of batches that have not ended.");
    print_gauge(&text, "uopd_store_bytes", gauges->store_bytes, "Room that the store uses.");
    print_gauge(&text, "uopd_store_damaged", gauges->store_damaged,
                "1 once damage has been found in the store.");
    print_gauge(&text, "uopd_measuring_cores", gauges->measuring_cores, "Cores that measure.");
    print_gauge(&text, "uopd_mapping_errors", gauges->mapping_errors, "Faults in mapping files.");
    print_gauge(&text, "uopd_connections", connections, "Open connections.");
    pthread_mutex_lock(&lock);
    print_counter(&text, &jobs);
    print_histogram(&text, &waits);
    print_histogram(&text, &runs);
    print_counter(&text, &replies);
    print_counter(&text, &drops);
    pthread_mutex_unlock(&lock);
    return text.data;
}
