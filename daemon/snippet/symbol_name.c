#include "snippet/symbol_name.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_NAME_BYTES = 1024
};

struct output {
    char text[MAX_NAME_BYTES + 1];
    size_t size;
    jmp_buf when_full;
};

/* A short symbol can stand for gigabytes, and the demanglers cannot be told to stop. */
static void append(const char *text, size_t size, void *context)
{
    struct output *output = context;
    size_t room = MAX_NAME_BYTES - output->size;
    memcpy(output->text + output->size, text, size < room ? size : room);
    if (size > room)
        longjmp(output->when_full, 1);
    output->size += size;
}

static bool run_demangler(int (*demangler)(const char *, int, demangle_callbackref, void *),
                          const char *symbol, int options, struct output *output)
{
    memset(output, 0, sizeof *output);
    if (setjmp(output->when_full))
        return true;
    return demangler(symbol, options, append, output);
}

/* Rust comes first, since its older symbols are valid C++ ones too. */
static char *demangle(const char *symbol, int options)
{
    struct output output;
    /* macOS puts `_` before every symbol. */
    const char *mangled =
        symbol + (text_starts_with(symbol, "__Z") || text_starts_with(symbol, "__R"));
    bool is_mangled = run_demangler(rust_demangle_callback, mangled, options, &output) ||
                      run_demangler(cplus_demangle_v3_callback, mangled, options, &output);
    return xstrdup(is_mangled ? output.text : symbol);
}

char *symbol_demangle(const char *symbol)
{
    return demangle(symbol, DMGL_PARAMS | DMGL_ANSI | DMGL_RET_DROP);
}

static bool is_last_part(const char *qualified, const char *name)
{
    size_t start = strlen(qualified) - strlen(name);
    return text_ends_with(qualified, name) && (start == 0 || qualified[start - 1] == ':');
}

/* A listing's headings are demangled already, so parameters are cut here. */
static void cut_arguments(char *name, const char *openers, const char *closers)
{
    int depth = 0;
    char *kept = name;
    for (const char *at = name; *at; at++) {
        depth += strchr(openers, *at) != NULL;
        if (depth == 0)
            *kept++ = *at;
        depth -= depth && strchr(closers, *at);
    }
    *kept = '\0';
}

/* `dot` is `_dot` on macOS, and `?dot@@YAMPEBM@Z` or `float dot(float *)` from MSVC. */
static bool is_name_on_other_system(const char *symbol, const char *plain, const char *name)
{
    const char *last_word = strrchr(plain, ' ');
    if (*symbol == '?')
        return text_starts_with(symbol + 1, name) && symbol[1 + strlen(name)] == '@';
    return (*symbol == '_' && strcmp(symbol + 1, name) == 0) ||
           (last_word && strcmp(last_word + 1, name) == 0);
}

enum name_match symbol_match(const char *symbol, const char *name)
{
    AUTO_FREE char *full = symbol_demangle(symbol), *plain = demangle(symbol, DMGL_NO_OPTS);
    cut_arguments(plain, "(", ")");
    /* objdump adds a library's version, and names nameless code as in crc32@@ZLIB_1.2-0xc0. */
    if (*plain != '?' && !strstr(plain, "-0x") && !strstr(plain, "+0x"))
        *(strstr(plain, "@@") ?: strchr(plain, '\0')) = '\0';
    if (strcmp(symbol, name) == 0 || strcmp(full, name) == 0 || strcmp(plain, name) == 0)
        return MATCH_EXACT;
    if (is_last_part(full, name) || is_last_part(plain, name) ||
        is_name_on_other_system(symbol, plain, name))
        return MATCH_PARTIAL;
    cut_arguments(plain, "<[", ">]");
    plain[strcspn(plain, ".")] = '\0';
    if (text_ends_with(plain, "::"))
        plain[strlen(plain) - 2] = '\0';
    return is_last_part(plain, name) ? MATCH_PARTIAL : MATCH_NONE;
}
