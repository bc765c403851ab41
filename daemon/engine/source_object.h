/* The relocatable object that a request's source compiles to. */
#pragma once

#include "compile/step.h"
#include "engine/measurer.h"

/* Returns whether the product is a success. Free it either way. */
bool source_object_make(const struct shared_context *shared, const struct request *request,
                        int interrupt, struct product *product);
