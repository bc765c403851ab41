/* The routes of jobs, which may be items of batches. */
#pragma once

#include "http/context.h"

struct reply post_measurement(struct context *context);
struct reply post_comparison(struct context *context);
struct reply post_prediction(struct context *context);
struct reply post_probe(struct context *context);
struct reply post_learning(struct context *context);
struct reply post_verification(struct context *context);
struct reply post_job_rerun(struct context *context);
struct reply get_job(struct context *context);
struct reply post_job_cancel(struct context *context);
struct reply delete_job(struct context *context);
