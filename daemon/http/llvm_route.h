/* GET /v1/llvm */
#pragma once

#include "http/context.h"

struct reply get_llvm(struct context *context);
struct reply get_llvm_table(struct context *context);
