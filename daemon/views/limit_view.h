/* A prediction's likely limit, as the API shows it. The caller owns what it gets. */
#pragma once

#include "base/json.h"
#include "predict/prediction.h"

char *limit_sentence(const struct prediction *prediction);
json_t *limit_view(const struct prediction *prediction);
