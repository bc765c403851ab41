/* A request's parameters, as symbols for its assembly and its set-up. */
#pragma once

#include "request/request.h"

/* Appends their definitions, and warns of any that nothing uses. Either text may be empty. */
bool parameter_symbols_define(const struct request *request, const struct source_text *text,
                              const struct source_text *setup, struct buffer *definitions,
                              struct notes *warnings, struct error *error);

/* The same warnings for a call, which has no assembly. */
void parameter_symbols_check_call(const struct request *request, struct notes *warnings);
