/* Dates and times as text, and as milliseconds since 1970. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* RFC 3339 in UTC, or null for 0. */
json_t *calendar_view(int64_t ms);

enum calendar_style {
    CALENDAR_RFC_3339, /* with any offset; a date alone is its start in UTC */
    /* As people type it: a date, "today", "yesterday", a time of today, or a day and a time. It is
     * local unless it has a zone. A day alone stands for its start, or for its end. */
    CALENDAR_LOCAL_START,
    CALENDAR_LOCAL_END,
};

bool calendar_read_as(const char *text, enum calendar_style style, int64_t *ms);
/* As the API takes it, in RFC 3339. */
bool calendar_read(const char *text, int64_t *ms);
