/* From the text of a model's file to the model. */
#pragma once

#include "base/buffer.h"
#include "conf/faults.h"
#include "conf/match.h"
#include "model/model.h"

/* Which cores a model is for. */
struct model_header {
    char *name;
    struct cpu_match *matches;
    size_t match_count;
};

/* The caller frees the header's parts and the model, whether or not this succeeds. */
bool model_read(const char *path, const struct buffer *text, struct model_header *header,
                struct model *model, struct fault_list *faults);
