#include "arch/dialect.h"

#include <string.h>
#include <strings.h>

/* Every extension assembles. One that this CPU lacks then faults, with its line. */
const char arch_assembler_option[] = "-march=all";
const bool arch_has_dialects = false;

const char arch_reserved_words[] =
    "^([xwvbhsdqz]([12]?[0-9]|3[01])|pn?([0-9]|1[0-5])|w?sp|[xw]zr|lr|fp|ip[01]|za|zt0|"
    "[lam]sl|[la]sr|ror|[su]xt[bhwx]|mul|vl)$";

enum syntax arch_guess_syntax(const char *text)
{
    (void)text;
    return SYNTAX_UNSTATED;
}

const char *arch_syntax_preamble(enum syntax syntax)
{
    (void)syntax;
    return "";
}

/* Whether some `ldr x0, =constant` has no directive after it that places its constant. */
static bool leaves_literals(const char *text)
{
    bool pending = false;
    for (const char *at = text; *at; at++) {
        if (*at == ',' && at[1 + strspn(at + 1, " \t")] == '=')
            pending = true;
        if (strncasecmp(at, ".ltorg", 6) == 0 || strncasecmp(at, ".pool", 5) == 0)
            pending = false;
    }
    return pending;
}

const char *arch_postamble(const char *text, struct notes *warnings)
{
    if (!leaves_literals(text))
        return "";
    /* The assembler would put them last, where the snippet runs on into its next copy. */
    notes_add(warnings, "branch_added",
              "the constants of `ldr ..., =` follow the code, so a branch over them was added and "
              "is measured too; to avoid it, build them with mov and movk");
    return "b 424242f; .ltorg; 424242: ";
}

bool arch_starts_comment(const char *text)
{
    return text[0] == '/' && text[1] == '/';
}
