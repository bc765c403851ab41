/* A request's `parameters`. */
#pragma once

#include "request/request.h"

/* Fails with "invalid_field" or "too_large". */
bool parameters_read(struct request *request, json_t *object, struct error *error);
/* Sets `elements` where it is a parameter's name. Call it once every field is read. */
bool parameters_resolve_elements(struct request *request, struct error *error);
/* NULL if the request has none of that name. */
struct parameter *parameters_find(const struct request *request, const char *name);
