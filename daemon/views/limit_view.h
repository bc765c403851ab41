/* A prediction's likely limit, as the API shows it. The caller owns the view. */
#pragma once

#include "base/json.h"
#include "predict/prediction.h"

json_t *limit_view(const struct prediction *prediction);
