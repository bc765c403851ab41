/* A thread that makes predictions from the queue, as a measure thread makes measurements. It needs
 * no measuring core. It has many slots, so that a batch's items share their runs of LLVM. */
#pragma once

#include <pthread.h>

#include "predict/llvm.h"
#include "queue/queue.h"

enum {
    PREDICT_THREADS = 2,
    PREDICT_SLOTS = 128,
};

struct predict_thread {
    struct service *service;
    struct slot *slots; /* they share the interrupt of `llvm` */
    struct llvm llvm;
    pthread_t thread;
};

/* The thread's function, given a predict thread. It returns once the queue has closed. */
void *predict_thread_serve(void *context);
