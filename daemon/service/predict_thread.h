/* A thread that makes predictions from the queue, as a measure thread makes measurements. It needs
 * no measuring core. It has many slots, so that a batch's items share their runs of LLVM. */
#pragma once

#include <pthread.h>

#include "predict/llvm.h"
#include "queue/queue.h"

enum {
    PREDICT_THREADS = 4,
    PREDICT_SLOTS = 128,
};

/* Two users' large predictions still leave a thread for a third user. */
static const struct slot_limits PREDICT_LIMITS = {
    PREDICT_THREADS, .reserved = 2, .jobs_per_user = 2, .items_per_user = 2, .items_per_batch = 2};

struct predict_thread {
    struct service *service;
    struct slot *slots; /* they share the interrupt of `llvm` */
    struct llvm llvm;
    pthread_t thread;
};

/* The thread's function, given a predict thread. It returns once the queue has closed. */
void *predict_thread_serve(void *context);
