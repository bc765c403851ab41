/* Reading what a compiler, an assembler or a linker complains of. */
#pragma once

#include "base/error.h"
#include "base/notes.h"

/* Adds the first warnings. Returns false, with "compile_error", if there is an error. It is the
 * first one, at the line of the main source that led to it. */
bool diagnostics_read(const char *complaints, struct notes *warnings, struct error *error);
