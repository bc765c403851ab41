/* The relocatable object that a request's source compiles to. */
#pragma once

#include "compile/step.h"
#include "engine/measurer.h"

/* Whether its text, its headers or its flags have this word. */
bool source_mentions(const struct source_code *source, const char *word);

/* Returns whether the product is a success. Free it either way. */
bool source_object_make(const struct shared_context *shared, const struct request *request,
                        struct requester requester, struct product *product);
