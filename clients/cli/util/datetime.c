#include "util/datetime.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/calendar.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

static bool read_age(const char *text, int64_t *ms)
{
    static const struct {
        const char *name;
        int seconds;
    } units[] = {
        {"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}, {"weeks", 604800}};
    char *unit;
    double count = strtod(text, &unit);
    unit += strspn(unit, " ");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (isdigit((unsigned char)*text) && *unit &&
            strncasecmp(units[i].name, unit, strlen(unit)) == 0) {
            int64_t now = clock_calendar_ms();
            *ms = now - (int64_t)MIN(count * units[i].seconds * 1000, (double)now);
            return true;
        }
    }
    return false;
}

char *datetime_parse(const char *text, bool to_its_end)
{
    AUTO_FREE char *copy = xstrdup(text);
    int64_t ms;
    text = text_trim(copy);
    if (!read_age(text, &ms) &&
        !calendar_read_as(text, to_its_end ? CALENDAR_LOCAL_END : CALENDAR_LOCAL_START, &ms))
        return NULL;
    AUTO_JSON json_t *spelt = calendar_view(MAX(ms, 1));
    return xstrdup(json_string_value(spelt));
}

char *datetime_show(const char *text)
{
    int64_t ms;
    if (!calendar_read(text, &ms))
        return xstrdup(text);
    char shown[32];
    strftime(shown, sizeof shown, "%F %T", localtime_r(&(time_t){ms / 1000}, &(struct tm){0}));
    return xstrdup(shown);
}
