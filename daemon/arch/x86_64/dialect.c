#include "arch/dialect.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

const char arch_assembler_option[] = "--64";
const bool arch_has_dialects = true;

const char arch_reserved_words[] =
    "^([re]?([abcd]x|[sd]i|[sb]p)|[abcd][lh]|[abcd]xl|([sd]i|[sb]p)l|r([89]|[12][0-9]|3[01])[bwd]?|"
    "[re]i[pz]|[cdefgs]s|st|([xyzt]?mm|[cd]r|db|bnd)[0-9]+|k[0-7]|"
    "byte|([dfqo]|[xyz]?mm)?word|tbyte|ptr|bcst|offset|flat|short|near|far|"
    "and|or|xor|not|mod|shl|shr|eq|ne|[lg][te])$";

/* Tells a register from what follows Intel syntax's remainder operator. */
static bool starts_register(const char *text)
{
    static const char *const stems[] = {"r", "e", "a",  "b",   "c",   "d",   "s",  "f",
                                        "g", "k", "mm", "xmm", "ymm", "zmm", "tmm"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strncasecmp(text, stems[i], strlen(stems[i])) == 0)
            return true;
    return false;
}

static bool starts_immediate(const char *text)
{
    return isdigit((unsigned char)text[*text == '-']);
}

/* Strings are data, and often formats such as "%d". */
static const char *closing_quote(const char *at)
{
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return *at ? at : at - 1;
}

enum syntax arch_guess_syntax(const char *text)
{
    for (const char *at = text; *at; at++) {
        if (*at == '"' && (at == text || at[-1] != '\''))
            at = closing_quote(at);
        else if (*at == '.' && strncasecmp(at, ".intel_syntax", strlen(".intel_syntax")) == 0)
            return SYNTAX_INTEL;
        else if ((*at == '%' && starts_register(at + 1)) ||
                 (*at == '$' && at > text && strchr(" \t,", at[-1]) && starts_immediate(at + 1)))
            return SYNTAX_ATT;
    }
    return SYNTAX_INTEL;
}

const char *arch_syntax_preamble(enum syntax syntax)
{
    return syntax == SYNTAX_ATT ? ".att_syntax prefix; " : ".intel_syntax noprefix; ";
}

const char *arch_postamble(const char *text, struct notes *warnings)
{
    (void)text;
    (void)warnings;
    return "";
}

bool arch_starts_comment(const char *text)
{
    if (text[0] == '#') /* but not that of a demangled `{lambda(int)#1}` */
        return !isdigit((unsigned char)text[1]) || text[1 + strspn(text + 1, "0123456789")] != '}';
    return text[0] == '/' && text[1] == '/';
}
