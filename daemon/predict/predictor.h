/* What predicts blocks of code. */
#pragma once

#include "predict/block.h"

struct predictor {
    /* Leaves each block with a prediction, or with an error. */
    void (*predict)(void *engine, struct blocks blocks);
    void *engine;
};
