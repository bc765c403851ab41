/* A copy of a snippet that counts how often each of its basic blocks runs. */
#pragma once

#include "snippet/snippet.h"

/* Whether some branch of it leads anywhere but to the next instruction. */
bool snippet_can_skip(const struct snippet *snippet);

/* Splits the snippet into parts, one for each block, and gives them counters from 1; counter 0 is
 * for the passes. Returns false for code that would not work as a copy, since it uses its own
 * addresses. Free `counted` either way. */
bool snippet_add_counters(struct snippet *snippet, unsigned most_counters, struct snippet *counted);
