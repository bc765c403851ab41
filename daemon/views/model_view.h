/* Models as the API shows them. The caller owns each result. */
#pragma once

#include "base/json.h"
#include "model/model_file.h"

/* Its name, its file and what it matches, for which the model need not be loaded. */
json_t *model_summary_view(const struct model_file *file);
json_t *whole_model_view(struct model_file *file);
