#include "util/datetime.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

/* All read text in capitals, and count milliseconds since 1970. */

static bool read_age(const char *text, int64_t *ms)
{
    static const struct {
        const char *name;
        int seconds;
    } units[] = {
        {"SECONDS", 1}, {"MINUTES", 60}, {"HOURS", 3600}, {"DAYS", 86400}, {"WEEKS", 604800}};
    char *unit;
    double count = strtod(text, &unit);
    unit += strspn(unit, " ");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (isdigit((unsigned char)*text) && *unit && text_starts_with(units[i].name, unit)) {
            int64_t now = clock_read_ns(CLOCK_REALTIME) / NS_PER_MS;
            *ms = now - (int64_t)MIN(count * units[i].seconds * 1000, (double)now);
            return true;
        }
    }
    return false;
}

/* Moves on, and fills in the fields, only if the whole format matches. */
static bool take(const char **text, const char *format, struct tm *fields)
{
    struct tm trial = *fields;
    const char *rest = strptime(*text, format, &trial);
    if (rest) {
        *text = rest;
        *fields = trial;
    }
    return rest;
}

static bool take_day(const char **text, struct tm *day)
{
    if (take(text, "YESTERDAY", day)) {
        day->tm_mday--;
        return true;
    }
    if (take(text, "TODAY", day))
        return true;
    struct tm date = *day;
    const char *rest = *text;
    if (strspn(rest, "0123456789") != 4 || !take(&rest, "%Y-%m-%d", &date))
        return false;
    struct tm normal = date;
    timegm(&normal); /* turns 31 April into 1 May */
    return normal.tm_mday == date.tm_mday && take(text, "%Y-%m-%d", day);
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

static bool read_calendar(const char *text, bool to_its_end, int64_t *ms)
{
    time_t now = time(NULL);
    struct tm fields;
    localtime_r(&now, &fields);
    fields.tm_hour = fields.tm_min = fields.tm_sec = 0;
    bool has_day = take_day(&text, &fields);
    text += has_day && *text && strchr("T ", *text);
    bool has_time = take(&text, "%H:%M:%S", &fields) || take(&text, "%H:%M", &fields);
    int fraction = has_time ? take_milliseconds(&text) : 0;
    bool has_zone = has_time && take(&text, "%z", &fields);
    fields.tm_mday += !has_time && to_its_end;
    long offset = fields.tm_gmtoff;
    fields.tm_isdst = -1;
    *ms = (has_zone ? timegm(&fields) - offset : mktime(&fields)) * 1000 + fraction;
    *ms = MAX(*ms, 0);
    return !*text && (has_day || has_time);
}

char *datetime_parse(const char *text, bool to_its_end)
{
    AUTO_FREE char *copy = xstrdup(text);
    for (char *at = copy; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    int64_t ms;
    text = text_trim(copy);
    if (!read_age(text, &ms) && !read_calendar(text, to_its_end, &ms))
        return NULL;
    char whole[32];
    strftime(whole, sizeof whole, "%FT%T", gmtime_r(&(time_t){ms / 1000}, &(struct tm){0}));
    return xasprintf("%s.%03dZ", whole, (int)(ms % 1000));
}

char *datetime_show(const char *text)
{
    int64_t ms;
    if (!read_calendar(text, false, &ms))
        return xstrdup(text);
    char shown[32];
    strftime(shown, sizeof shown, "%F %T", localtime_r(&(time_t){ms / 1000}, &(struct tm){0}));
    return xstrdup(shown);
}
