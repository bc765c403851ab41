/* A request's `parameters`. */
#pragma once

#include "request/request.h"

/* Fails with "invalid_field" or "too_large". */
bool parameters_read(struct request *request, json_t *object, struct error *error);
/* Whether it is a whole number. 1000.0 is taken for 1000, as far as a double is exact. */
bool parameters_read_value(const json_t *value, int64_t *whole);
/* Sets `elements` where it is a parameter's name. Call it once every field is read. */
bool parameters_resolve_elements(struct request *request, struct error *error);
/* NULL if the request has none of that name. */
struct parameter *parameters_find(const struct request *request, const char *name);
