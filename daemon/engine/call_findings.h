/* Reading what a runner found out about a call. The function could have written any of it. */
#pragma once

#include "engine/program.h"

/* Completes the program's call and state. Fails with "fault" if the call overran a buffer. */
bool call_findings_take(struct program *program, const struct call_inspection *inspection,
                        struct notes *warnings, struct error *error);

/* The caller frees it. `host_symbol` is from a runner, for an address outside the file. */
char *call_name_code(const struct call_program *call, uint64_t address,
                     const char host_symbol[SYMBOL_BYTES]);

/* In the user's text, or 0. */
int call_line_at(struct call_program *call, uint64_t address);
