#include "snippet/parameter.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

#include "arch/dialect.h"

struct mentions {
    bool as_label, as_operand;
};

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.')
        length++;
    return length;
}

/* A statement's first word is its mnemonic, which is no mention. */
static struct mentions find_mentions(const char *name, const struct source_text *source)
{
    struct mentions found = {0};
    bool is_first = true;
    for (const char *at = source->text; at && *at;) {
        size_t length = word_length(at);
        if (!length) {
            is_first |= *at == '\n' || *at == ';';
            at = *at == '"' ? source_skip_quoted(at) : at + 1;
            continue;
        }
        bool matches = length == strlen(name) && memcmp(at, name, length) == 0;
        bool is_label = is_first && at[length] == ':';
        found.as_label |= matches && is_label;
        found.as_operand |= matches && !is_first;
        is_first = is_label;
        at += length;
    }
    return found;
}

bool parameter_is_used_in(const struct parameter *parameter, const struct source_text *source)
{
    return find_mentions(parameter->name, source).as_operand;
}

static bool is_reserved(const char *name)
{
    regex_t words;
    if (regcomp(&words, arch_reserved_words, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
        return true;
    bool matches = regexec(&words, name, 0, NULL, 0) == 0;
    regfree(&words);
    return matches;
}

bool parameter_define(const struct parameter *parameter, const struct source_text *source,
                      struct buffer *definitions, struct error *error)
{
    const char *name = parameter->name;
    const char *clash = is_reserved(name)                      ? "a register or a keyword"
                        : find_mentions(name, source).as_label ? "a label of this code"
                                                               : NULL;
    /* Unlike .set, this makes it an error for the text to give the name another value. */
    if (!clash)
        buffer_printf(definitions, ".equiv %s, %lld; ", name, (long long)parameter->value);
    return !clash || parameter->is_in_call ||
           error_set(error, "assembly_error",
                     "the parameter \"%s\" cannot be a symbol, since that is %s; rename it", name,
                     clash);
}
