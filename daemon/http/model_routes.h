/* The routes that read models. */
#pragma once

#include "http/context.h"

struct reply get_models(struct context *context);
struct reply get_model(struct context *context);
/* Reads the text of a model's file, and keeps nothing. */
struct reply post_model_text(struct context *context);
