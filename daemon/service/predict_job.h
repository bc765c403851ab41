/* One item's prediction: from its request to blocks, and from simulated blocks to its result. */
#pragma once

#include "engine/program.h"
#include "predict/block.h"
#include "predict/llvm.h"
#include "queue/queue.h"
#include "service/stored_measurement.h"

struct service;

/* Start with {0}. It must not move, since its blocks point at its scenario. */
struct predict_job {
    struct request request;
    struct stored_measurement measurement; /* without a view unless one was made */
    bool is_traced;                        /* the code is the path that the measurement took */
    struct scenario scenario;
    struct program program;
    struct notes warnings;
    struct blocks blocks; /* owned */
    struct predicted predicted;
    struct error error; /* without a code unless it failed */
};

/* The catalog must outlive the job. */
void predict_job_plan(struct predict_job *job, const struct service *service,
                      const struct catalog *catalog, struct llvm *llvm,
                      const struct attempt *attempt);

/* Where uopd's model lacks an instruction and the request names no engine, leaves the job's blocks
 * to be predicted by LLVM's. */
void predict_job_turn_to_llvm(struct predict_job *job, struct llvm *llvm);

/* Gives the item's result, or its error if `failed` is set. A measurement does not fail with its
 * prediction. */
json_t *predict_job_view(struct predict_job *job, const char *llvm_version, bool *failed);

void predict_job_free(struct predict_job *job);
