/* Assembly that was typed beside a listing, told from the source that a listing may show. */
#pragma once

#include "snippet/dump.h"

/* Only a listing's instructions run. Fails with "assembly_error" at the first other line that is
 * assembly and is not the listing's own. The text has no comments, and ends in a line end. */
bool stray_lines_check(const struct dump *dump, const char *text, struct error *error);
