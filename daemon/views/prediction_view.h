/* A prediction, as the API shows it. The caller owns the view. */
#pragma once

#include "base/json.h"
#include "predict/predicted.h"

json_t *prediction_view(const struct predicted *predicted, const struct notes *warnings,
                        const char *llvm_version);
