/* The routes under /v1/files. */
#pragma once

#include "http/context.h"

struct reply post_file(struct context *context);
struct reply get_file(struct context *context);
