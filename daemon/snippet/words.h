/* Scanning the words of a line of assembly, in any dialect. Lines end in a line end. */
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static inline const char *past_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static inline const char *line_after(const char *at)
{
    return strchr(at, '\n') + 1;
}

/* Of the name or number that starts here, or 0. */
int name_length(const char *at);

/* Past the name, and the blanks after it. */
static inline const char *past_name(const char *at)
{
    return past_blanks(at + name_length(at));
}

/* Whether the name that starts here is in a list such as "db dw", in any letter case. An entry that
 * ends in `*` stands for all names that start with it. */
bool name_is(const char *at, const char *list);

/* The first name in the rest of the line that is in the list, outside quotes, or NULL. */
const char *find_name(const char *at, const char *list);

/* Past the quoted text that starts here, which has no escapes, or at the end of its line. */
const char *past_quoted(const char *at);

/* Of the text from `start` to `end`, without the blanks at its end. */
int length_without_blanks(const char *start, const char *end);
