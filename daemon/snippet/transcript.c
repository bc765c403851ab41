#include "snippet/transcript.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_WARNINGS = 8
};

/* Complaints read "FILE:LINE: Kind: message", or lack the line. */
static int line_before(const char *complaint, const char *kind, int last_line)
{
    const char *digits = kind;
    while (digits > complaint && isdigit((unsigned char)digits[-1]))
        digits--;
    long line = digits > complaint && digits[-1] == ':' ? strtol(digits, NULL, 10) : 0;
    return line < last_line ? (int)line : last_line;
}

static bool is_about_a_file(const char *message)
{
    return text_starts_with(message, "can't open") || text_starts_with(message, "file not found") ||
           text_starts_with(message, "unable to include");
}

/* One message for all files, or it would tell which of the server's exist. */
static const char *safe_message(const char *message)
{
    return is_about_a_file(message)
               ? "the assembler can read no files; paste in what .include or .incbin would give"
               : message;
}

bool transcript_read_complaints(char *complaints, int last_line, struct notes *warnings,
                                struct error *error)
{
    int errors = 0;
    for (char *rest = complaints, *complaint; (complaint = strsep(&rest, "\n"));) {
        const char *kind = strstr(complaint, ": Warning: ");
        if (kind && warnings->count < MAX_WARNINGS)
            notes_add(warnings, "assembler_warning", "line %d: %s",
                      line_before(complaint, kind, last_line), kind + strlen(": Warning: "));
        if (!kind && ((kind = strstr(complaint, ": Error: ")) ||
                      (kind = strstr(complaint, ": Fatal error: "))))
            error_add(error, !errors++, "assembly_error", line_before(complaint, kind, last_line),
                      safe_message(strchr(kind + 1, ':') + 2));
    }
    return !errors;
}
