/* For program.c: whether a program runs natively, and preparing it if so. */
#pragma once

#include "engine/program.h"

bool request_allows_native(const struct request *request, const struct requested_state *requested);

/* Sets the program's `native` and its snippet, if its chosen part is a loop or a function. */
bool native_program_prepare(struct program *program, const struct request *request,
                            struct notes *warnings, struct error *error);
