/* From a model to the text of its file. */
#pragma once

#include "arch/identity.h"
#include "base/buffer.h"
#include "model/model.h"

/* The file matches cores that are like `identity`. The model's forms are sorted. */
void model_write(const struct model *model, const char *name, const struct cpu_identity *identity,
                 struct buffer *out);
