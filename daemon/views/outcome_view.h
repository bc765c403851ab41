/* A job's result or error, as the API shows it. The caller owns each view. */
#pragma once

#include "base/json.h"
#include "engine/outcome.h"
#include "host/machine.h"

json_t *outcome_view(const struct outcome *outcome, const struct request *request,
                     const struct machine *machine);

/* Its code, its detail, and its line if it has one. */
json_t *error_view(const struct error *error);

json_t *interval_view(struct interval interval, bool counted);

/* A list of objects that hold each note's name and detail under the given keys. */
json_t *notes_view(const struct notes *notes, const char *name_key, const char *detail_key);
