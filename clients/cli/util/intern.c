#include "util/intern.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/json.h"
#include "base/log.h"
#include "base/memory.h"

const char *intern(const char *text)
{
    static json_t *known;
    if (!text)
        return NULL;
    known = known ? known : json_object();
    if (json_object_set_nocheck(known, text, json_null()) < 0)
        log_fatal("out of memory");
    return json_object_iter_key(json_object_iter_at(known, text));
}

const char *intern_printf(const char *format, ...)
{
    AUTO_FREE char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        log_fatal("out of memory");
    return intern(text);
}
