/* A resolved mapping as JSON. The API shows it, and the mapping's hash is taken from it. The caller
 * owns each result. */
#pragma once

#include "base/json.h"
#include "mapping/mapping.h"

json_t *mapping_document(const struct mapping *mapping);

json_t *matches_document(const struct cpu_match *matches, size_t count);

/* Its names, and what it matches. */
json_t *mapping_summary(const struct mapping *mapping);

json_t *calibration_document(const struct calibration *calibration);

/* `code` is NULL for an event that is not encoded. */
json_t *event_document(const char *name, const struct event_code *code);
