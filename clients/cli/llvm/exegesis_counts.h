/* What llvm-exegesis counts for one opcode on this machine. */
#pragma once

#include "base/json.h"

/* Gives {"counts": {NAME: uops}}, or {"error": TEXT}. It prefers the program of that version. */
json_t *exegesis_count_uops(const char *llvm_version, const char *opcode);
