/* Saying where a called function went wrong. */
#pragma once

#include "engine/outcome.h"
#include "measure/report.h"

/* `cause` is what the signal means for any code. Returns false. */
bool call_failure_explain(const struct report *report, struct call_program *call, const char *cause,
                          struct failure *failure);
