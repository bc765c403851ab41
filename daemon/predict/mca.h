/* The predictor that takes blocks through llvm-mca, with few runs however many they are. */
#pragma once

#include "predict/llvm.h"
#include "predict/predictor.h"

/* It borrows `llvm`, which must be open while it predicts. */
struct predictor mca_predictor(struct llvm *llvm);
