/* Counts of what the server has done since it started, in Prometheus's text format. Any thread may
 * call these. Label values must be the daemon's own words, never a user's. */
#pragma once

#include <stdint.h>

/* Once for each job, or item of a batch, that a core runs to its end. `quality` is NULL where there
 * is no result. A negative time, as for a job that never ran, is left out of its histogram. */
void metrics_count_job(const char *kind, const char *state, const char *quality,
                       double seconds_waited, double seconds_run);

void metrics_count_reply(unsigned status);
void metrics_change_connections(int change);
void metrics_count_dropped_connection(const char *reason);

/* What is looked up at the time of asking. */
struct metrics_gauges {
    uint64_t waiting_jobs, waiting_items, store_bytes, store_damaged, measuring_cores,
        mapping_errors;
};

/* The caller frees the text. */
char *metrics_text(const struct metrics_gauges *gauges);
