#include "service/predict_thread.h"

#include <malloc.h>
#include <poll.h>
#include <string.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "predict/mca.h"
#include "predict/simulator.h"
#include "service/predict_job.h"
#include "service/service.h"

enum {
    /* A group takes no further item beyond either, so that those who wait get their turn. */
    GROUP_INSTRUCTIONS = 4096,
    GROUP_PLANNING_MS = 300,
};

/* The items that a predict thread works on at once. */
struct item_group {
    struct predict_thread *thread;
    struct attempt attempts[PREDICT_SLOTS];
    struct predict_job predict_jobs[PREDICT_SLOTS];
    size_t count, instructions;
};

static void plan_next(struct item_group *group, const struct catalog *catalog)
{
    struct predict_job *job = &group->predict_jobs[group->count];
    predict_job_plan(job, group->thread->service, catalog, &group->thread->llvm,
                     &group->attempts[group->count++]);
    for (size_t i = 0; i < job->blocks.count; i++)
        group->instructions += job->blocks.items[i]->listing.count;
}

static void run_engine(struct item_group *group, enum engine engine, struct predictor predictor)
{
    AUTO_BLOCKS struct blocks blocks = {0};
    for (const struct predict_job *job = group->predict_jobs;
         job < group->predict_jobs + group->count; job++)
        for (size_t i = 0; job->scenario.engine == engine && i < job->blocks.count; i++)
            blocks_add(&blocks, job->blocks.items[i]);
    if (blocks.count)
        predictor.predict(predictor.engine, blocks);
}

/* An item that was being predicted when the server died goes alone, so that no other shares the
 * blame. */
static bool take_another(struct item_group *group)
{
    const struct attempt *first = group->attempts;
    return first->submission.kind == SUBMISSION_BATCH && !first->item.crashes &&
           group->count < PREDICT_SLOTS && group->instructions < GROUP_INSTRUCTIONS &&
           clock_now_ns() < first->start_ns + GROUP_PLANNING_MS * NS_PER_MS &&
           queue_take_another(group->thread->service->queue, &group->thread->slots[group->count],
                              &group->attempts[group->count - 1], &group->attempts[group->count]);
}

static void record(struct item_group *group, size_t place)
{
    struct predict_thread *thread = group->thread;
    const struct attempt *attempt = &group->attempts[place];
    bool failed;
    AUTO_JSON json_t *view =
        predict_job_view(&group->predict_jobs[place], thread->llvm.version, &failed);
    AUTO_FREE char *body = json_dumps(view, JSON_COMPACT | JSON_DIGITS);
    if (queue_record_prediction(thread->service->queue, &thread->slots[place], attempt, failed,
                                body))
        count_ended_item(attempt, view, !failed);
    retention_note_growth(thread->service->retention, strlen(body) + strlen(attempt->item.request));
}

/* After an interruption, the items that were not cancelled are taken again. */
static void predict_group(struct predict_thread *thread, const struct attempt *first)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(thread->service->shared.library);
    AUTO_FREE struct item_group *group = xcalloc(1, sizeof *group);
    group->thread = thread;
    group->attempts[0] = *first;
    do
        plan_next(group, catalog);
    while (take_another(group));
    run_engine(group, ENGINE_UOPD, simulator_predictor(&thread->llvm.interrupt));
    for (size_t i = 0; i < group->count; i++)
        predict_job_turn_to_llvm(&group->predict_jobs[i], &thread->llvm);
    run_engine(group, ENGINE_LLVM, mca_predictor(&thread->llvm));
    bool interrupted = io_wait(thread->llvm.interrupt, POLLIN, 0);
    for (size_t i = 0; i < group->count; i++) {
        if (interrupted)
            queue_put_back(thread->service->queue, &thread->slots[i]);
        else
            record(group, i);
        predict_job_free(&group->predict_jobs[i]);
        job_store_free_item(&group->attempts[i].item);
    }
}

void *predict_thread_serve(void *context)
{
    struct predict_thread *thread = context;
    for (struct attempt first; queue_take(thread->service->queue, thread->slots, &first);) {
        predict_group(thread, &first);
        assembler_prepare(thread->service->shared.assembler);
        malloc_trim(0); /* reports are large, and an idle daemon should be small */
    }
    llvm_close(&thread->llvm);
    return NULL;
}
