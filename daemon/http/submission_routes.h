/* What the routes of jobs and of batches have in common. */
#pragma once

#include "http/context.h"

/* Turns a reply of status 200 into a 202, once the submission is safe from a power cut too. */
struct reply accept_submission(struct context *context, const struct submission *submission,
                               struct reply view);
bool remove_submission(struct context *context, const struct submission *submission);

struct reply get_jobs(struct context *context);
struct reply get_batches(struct context *context);
