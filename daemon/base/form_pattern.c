#include "base/form_pattern.h"

#include <fnmatch.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* Copies without spare blanks and without the `dropped` characters. The `escaped` ones will mean
 * themselves in a glob. */
static void squeeze(const char *text, const char *escaped, const char *dropped, char *out)
{
    for (const char *end = text + strnlen(text, MAX_PATTERN_BYTES); text < end; text++) {
        if (strchr(escaped, *text))
            *out++ = '\\';
        if (!strchr(dropped, *text) && !(*text == ' ' && text[1] && strchr(" ,", text[1])))
            *out++ = *text;
        if (*text == ',')
            text += strspn(text + 1, " ");
    }
    *out = '\0';
}

/* Zydis's name for an extension that people know by another. */
static const char *extension_named(const char *name)
{
    static const char *const usual_names[][2] = {
        {"sse4.1", "SSE4"}, {"sse4_1", "SSE4"}, {"sse4.2", "SSE42"}, {"sse4_2", "SSE42"}};
    for (size_t i = 0; i < COUNT_OF(usual_names); i++)
        if (strcasecmp(name, usual_names[i][0]) == 0)
            return usual_names[i][1];
    return name;
}

struct form_pattern form_pattern_read(const char *text)
{
    struct form_pattern pattern;
    AUTO_FREE char *copy = xstrdup(text);
    text_make_printable(copy);
    text = text_trim(copy);
    /* A whole name may leave out the brackets of a memory operand, but in a glob they count. */
    bool is_glob = strpbrk(text, "*?");
    squeeze(*text ? extension_named(text) : "*", is_glob ? "[]\\" : "\\", is_glob ? "" : "[]",
            pattern.glob);
    return pattern;
}

/* AVX512F stands for AVX512F_128, AVX512F_512 and the like. */
static bool is_of_family(const char *extension, const char *family)
{
    size_t length = strlen(family);
    return strncasecmp(extension, family, length) == 0 &&
           (!extension[length] || extension[length] == '_');
}

bool form_pattern_matches(const struct form_pattern *pattern, const char *name,
                          const char *mnemonic, const char *extension)
{
    char plain[MAX_PATTERN_BYTES + 1];
    squeeze(name, "", strpbrk(pattern->glob, "*?") ? "" : "[]", plain);
    return is_of_family(extension, pattern->glob) ||
           fnmatch(pattern->glob, plain, FNM_CASEFOLD) == 0 ||
           fnmatch(pattern->glob, mnemonic, FNM_CASEFOLD) == 0;
}
