/* Which line of the main source gave each instruction of a compiled object. */
#pragma once

#include "snippet/module.h"

/* Replaces the lines of a module that module_link made. Code from a header gets the line of the
 * main source that came last in its function, or else 0. */
void source_lines_read(struct module *module);
