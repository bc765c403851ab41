/* The instruction forms. They are found on first use, which takes a fraction of a second,
 * and kept. Safe in any thread. */
#pragma once

#include "arch/forms.h"
#include "base/error.h"

enum form_scope {
    FORMS_OF_HOST,
    FORMS_OF_ANY_CPU,
};

/* Sorted by name. `text` is a mnemonic, a form, an extension or a glob, in any letter case; NULL
 * or blank matches all. The caller frees the array, but not the forms. */
const struct form_facts **form_search(const char *text, enum form_scope scope, size_t *count);

/* Finds a form, of any CPU, that is not skipped. Otherwise the error offers others, or gives the
 * cause: "unknown_instruction", "unsupported_instruction" or "unsupported_architecture". */
bool form_resolve(const char *spelling, struct form_facts *facts, struct error *error);

/* A form that fails this can still be predicted. */
bool form_check_host(const struct form_facts *facts, struct error *error);
