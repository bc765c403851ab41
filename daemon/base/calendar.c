#include "base/calendar.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"

json_t *calendar_view(int64_t ms)
{
    char whole[32];
    strftime(whole, sizeof whole, "%FT%T", gmtime_r(&(time_t){ms / 1000}, &(struct tm){0}));
    return ms ? json_sprintf("%s.%03dZ", whole, (int)(ms % 1000)) : json_null();
}

/* Moves on, and fills in the fields, only if the whole format matches. */
static bool take(const char **text, const char *format, struct tm *fields)
{
    struct tm changed = *fields;
    const char *rest = strptime(*text, format, &changed);
    if (rest) {
        *text = rest;
        *fields = changed;
    }
    return rest;
}

static bool take_date(const char **text, struct tm *day)
{
    struct tm date = *day;
    const char *rest = *text;
    if (strspn(rest, "0123456789") != 4 || !take(&rest, "%F", &date))
        return false;
    struct tm normal = date;
    timegm(&normal); /* turns 31 April into 1 May */
    return normal.tm_mday == date.tm_mday && take(text, "%F", day);
}

static bool take_named_day(const char **text, struct tm *today)
{
    bool is_yesterday = take(text, "YESTERDAY", today);
    today->tm_mday -= is_yesterday;
    return is_yesterday || take(text, "TODAY", today);
}

static int take_milliseconds(const char **text)
{
    int ms = 0;
    if (**text != '.')
        return 0;
    for (int worth = 100; isdigit((unsigned char)*++*text); worth /= 10)
        ms += (**text - '0') * worth;
    return ms;
}

bool calendar_read_as(const char *given, enum calendar_style style, int64_t *ms)
{
    AUTO_FREE char *capitals = xstrdup(given);
    for (char *at = capitals; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    const char *text = capitals;
    bool is_local = style != CALENDAR_RFC_3339;
    struct tm fields;
    localtime_r(&(time_t){time(NULL)}, &fields);
    fields.tm_hour = fields.tm_min = fields.tm_sec = 0;
    bool has_day = take_date(&text, &fields) || (is_local && take_named_day(&text, &fields));
    text += has_day && *text && text[1] && strchr("T ", *text);
    bool has_time = take(&text, "%T", &fields) || (is_local && take(&text, "%R", &fields));
    int fraction = has_time ? take_milliseconds(&text) : 0;
    if (!is_local && *text == ' ') /* a + that was typed into a URL */
        capitals[text - capitals] = '+';
    bool has_zone = has_time && take(&text, "%z", &fields);
    long offset = has_zone ? fields.tm_gmtoff : 0;
    fields.tm_mday += !has_time && style == CALENDAR_LOCAL_END;
    fields.tm_isdst = -1;
    *ms = (has_zone || !is_local ? timegm(&fields) - offset : mktime(&fields)) * 1000 + fraction;
    return !*text && (is_local ? has_day || has_time : has_day && has_time == has_zone);
}

bool calendar_read(const char *text, int64_t *ms)
{
    return calendar_read_as(text, CALENDAR_RFC_3339, ms);
}
