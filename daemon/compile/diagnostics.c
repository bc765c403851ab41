#include "compile/diagnostics.h"

#include <stdlib.h>
#include <string.h>

#include "compile/input.h"

enum {
    MAX_WARNINGS = 16
};

static const char PLACE[] = MAIN_SOURCE_NAME ":";

/* The first line of the main source that the text mentions, or 0. */
static int first_line_in(const char *text)
{
    for (const char *at = text; (at = strstr(at, PLACE)); at++) {
        long line = strtol(at + strlen(PLACE), NULL, 10);
        if (line > 0 && line <= INT32_MAX)
            return (int)line;
    }
    return 0;
}

/* What follows the mark, after its place unless that is in the main source. NULL without it. */
static char *message_after(const char *complaint, const char *mark)
{
    const char *found = strcasestr(complaint, mark);
    if (!found)
        return NULL;
    bool has_place = !text_starts_with(complaint, PLACE) && found > complaint && found[-1] >= '0' &&
                     found[-1] <= '9' && memchr(complaint, ':', found - complaint);
    complaint += text_starts_with(complaint, "./") ? 2 : 0;
    return xasprintf("%.*s%s%.400s", has_place ? (int)(found - complaint) : 0, complaint,
                     has_place ? ": " : "", found + strlen(mark));
}

static void add_warning(struct notes *warnings, int line, char *message)
{
    text_make_printable(message);
    if (line)
        notes_add(warnings, "compiler_warning", "line %d: %s", line, message);
    else
        notes_add(warnings, "compiler_warning", "%s", message);
}

bool diagnostics_read(const char *complaints, struct notes *warnings, struct error *error)
{
    AUTO_FREE char *copy = xstrdup(complaints);
    int errors = 0;
    int line = 0; /* of the #include or the template's use, for a complaint about a header */
    for (char *rest = copy, *complaint; (complaint = strsep(&rest, "\n"));) {
        line = first_line_in(complaint) ?: line;
        AUTO_FREE char *warning = message_after(complaint, ": warning: ");
        if (warning && warnings->count < MAX_WARNINGS)
            add_warning(warnings, line, warning);
        if (warning)
            continue;
        AUTO_FREE char *failure =
            message_after(complaint, ": error: ") ?: message_after(complaint, ": fatal error: ");
        if (!failure && text_starts_with(complaint, "error: "))
            failure = xstrdup(complaint + strlen("error: "));
        if (failure)
            error_add(error, !errors++, "compile_error", line ?: first_line_in(rest ?: ""),
                      failure);
    }
    return !errors;
}
