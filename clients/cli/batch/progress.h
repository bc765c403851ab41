/* How far a batch or a long job has come, on standard error: a bar where that is a terminal, then a
 * summary. */
#pragma once

#include <stdbool.h>

#include "results/row.h"

struct progress {
    int64_t start_ns;
    size_t outside;    /* items that need no batch: unreadable, or measured before */
    size_t head_start; /* items that had finished at the start, which say nothing of the pace */
    bool is_terminal;
};

/* `batch` is the API's document, and `total` counts the items outside it too. */
struct progress progress_start(const json_t *batch, size_t total);
void progress_draw(const struct progress *progress, const json_t *batch);
void progress_erase(const struct progress *progress);

/* The same for a job with a `progress` of its own. It erases the bar once the job has none. */
void progress_draw_job(const json_t *job);

void progress_summarise(const size_t endings[ENDING_COUNT], int64_t start_ns);
