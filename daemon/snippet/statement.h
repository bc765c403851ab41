/* Whether a line of unknown kind is assembly, told from its shape without assembling it. */
#pragma once

enum likeness {
    UNLIKE_ASSEMBLY, /* prose, a lone label, or most lines of other languages */
    MAYBE_ASSEMBLY,  /* such as `ret` or `call f`, which other languages have too */
    SURELY_ASSEMBLY,
};

/* The line has no comments, and ends in a line end. */
enum likeness statement_likeness(const char *line);

/* Past blanks and labels. */
const char *statement_start(const char *line);
