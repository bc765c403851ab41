/* What the routes of jobs and of batches have in common. */
#pragma once

#include "http/context.h"

/* Each takes the submission's view over, which may be NULL after a failure. */

/* Status 202, once the submission is safe from a power cut too. `folder` is "jobs" or "batches". */
struct reply accept_submission(struct context *context, json_t *view, const char *folder);
struct reply remove_submission(struct context *context, const struct submission *submission,
                               json_t *view);

struct reply get_jobs(struct context *context);
struct reply get_batches(struct context *context);
