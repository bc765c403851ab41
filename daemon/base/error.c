#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

__attribute__((format(printf, 4, 0))) static void
fill(struct error *error, const char *code, int line, const char *format, va_list arguments)
{
    /* Built aside, so that an argument may be the error's own earlier detail. */
    struct error filled = {.code = code, .line = line};
    vsnprintf(filled.detail, sizeof filled.detail, format, arguments);
    text_make_printable(filled.detail);
    *error = filled;
}

bool error_set(struct error *error, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(error, code, 0, format, arguments);
    va_end(arguments);
    return false;
}

bool error_set_at(struct error *error, const char *code, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(error, code, line, format, arguments);
    va_end(arguments);
    return false;
}

static bool names_line(const struct error *error, int line)
{
    for (int i = 0; i < error->other_count; i++)
        if (error->others[i].line == line)
            return true;
    return error->line == line;
}

void error_add(struct error *error, bool is_first, const char *code, int line, const char *detail)
{
    if (is_first)
        error_set_at(error, code, line, "%s", detail);
    if (!line || names_line(error, line) || error->other_count == MAX_OTHER_ERRORS)
        return;
    struct other_error *other = &error->others[error->other_count++];
    other->line = line;
    snprintf(other->detail, sizeof other->detail, "%s", detail);
    text_make_printable(other->detail);
}
