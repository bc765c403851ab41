/* Assembling a text in any dialect that uopd reads. */
#pragma once

#include "snippet/assembler.h"

/* As assembler_run. Unless the syntax names another dialect, GNU as has the first try, so no text
 * that it takes is read in another way. The set-up is always for GNU as. */
bool translation_assemble(struct assembler *assembler, struct assembly *assembly,
                          struct module *module, struct notes *warnings, struct error *error);
