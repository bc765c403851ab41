/* Times, between the way people write them and the API's RFC 3339. The caller frees results. */
#pragma once

#include <stdbool.h>

/* Reads an age such as 2h, a date, a time of today, or both, in local time unless a zone is given.
 * A whole day stands for its start, or with `to_its_end` for its end. NULL if it is none of these.
 */
char *datetime_parse(const char *text, bool to_its_end);

/* In local time, to the second. What is not a time comes back as it is. */
char *datetime_show(const char *text);
