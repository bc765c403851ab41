/* For choice.c: the loops of a module as choices, and finding one by name. */
#pragma once

#include "snippet/choice.h"

/* In the order in which they end, so that an inner loop comes before its outer one. */
void loop_choices_list(struct choices *choices, const struct module *module,
                       const struct flow_graph *graph);

/* The innermost loop that holds the label, or NULL. */
const struct choice *loop_choices_at_label(const struct choices *choices,
                                           const struct choice_query *query, const char *label);

/* The main loop of the function at `entry` or, with NO_BLOCK, of the module. NULL if it has none.
 */
const struct choice *loop_choices_main(const struct choices *choices, int entry);

/* Returns how many functions have the name, and sets `*entry` to one of them. */
size_t functions_named(const struct choice_query *query, const char *name, int *entry);

/* Demangled and printable, or NULL if it has none. The caller frees it. */
char *function_name(const struct module *module, const struct flow_graph *graph, int entry);
