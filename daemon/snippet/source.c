#include "snippet/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arch/dialect.h"
#include "base/memory.h"
#include "base/text.h"

/* Never longer than the text, but for the last line end. */
static char *plain_spacing(const char *text)
{
    static const struct {
        const char *from, *to;
    } replacements[] = {{"\r\n", "\n"},  {"\r", "\n"},    {"\ufeff", ""},  {"\u200b", ""},
                        {"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\f", " "}};
    char *plain = xcalloc(strlen(text) + 2, 1), *end = plain;
    while (*text) {
        size_t i = *text >= ' ' && *text <= '~' ? COUNT_OF(replacements) : 0;
        while (i < COUNT_OF(replacements) && !text_starts_with(text, replacements[i].from))
            i++;
        if (i == COUNT_OF(replacements)) {
            *end++ = *text++;
            continue;
        }
        end = stpcpy(end, replacements[i].to);
        text += strlen(replacements[i].from);
    }
    if (end == plain || end[-1] != '\n')
        *end = '\n';
    return plain;
}

const char *source_skip_quoted(const char *at)
{
    char quote = *at++;
    if (quote == '\'') {
        at += *at == '\\';
        at += *at != '\n';
        return at + (*at == quote);
    }
    for (; *at != quote && *at != '\n'; at++)
        at += at[0] == '\\' && at[1] != '\n';
    return at + (*at == quote);
}

/* Not strstr, which may measure all the rest of the text for each comment. */
static const char *find_block_end(const char *at)
{
    while (*at && (at[0] != '*' || at[1] != '/'))
        at++;
    return *at ? at : NULL;
}

/* Moves the comment from `from` to `to` out of the text, and returns `to`. */
static char *lift_comment(struct source_text *source, char *from, const char *to)
{
    const char *start = from;
    while (start < to && strchr("#;/* \t", *start))
        start++;
    const char *end = to - (text_starts_with(from, "/*") ? 2 : 0);
    AUTO_FREE char *text = xstrndup(start, end > start ? end - start : 0);
    *APPEND(source->comments, source->comment_count) =
        (struct comment){source->line_count + 1, xstrdup(text_trim(text))};
    for (; from < to; from++) {
        source->line_count += *from == '\n';
        *from = *from == '\n' ? '\n' : ' ';
    }
    return from;
}

/* A region's mark or an annotation, in a comment as NASM and MASM write it. */
static bool is_mark_for_nasm(const char *at)
{
    const char *word = *at == ';' ? at + 1 + strspn(at + 1, " \t") : "";
    return text_starts_with(word, "LLVM-") || text_starts_with(word, "OSACA-");
}

/* Comments go because the assembler obeys some: `# 12 "file.c"` would renumber its errors. One that
 * never ends stays, for the assembler to complain of. */
struct source_text source_text_read(const char *text)
{
    struct source_text source = {.text = plain_spacing(text)};
    source.with_comments = xstrdup(source.text);
    bool line_is_empty = true, blocks_end = true;
    /* Between instructions, a dump may show the start of a comment in the C source. */
    bool is_dump = strstr(text, "Disassembly of section") || strstr(text, "Dump of assembler code");
    for (char *at = source.text; *at;) {
        const char *block_end = NULL;
        if (blocks_end && (line_is_empty || !is_dump) && text_starts_with(at, "/*"))
            blocks_end = (block_end = find_block_end(at + 2));
        if (*at == '"' || *at == '\'') {
            at += source_skip_quoted(at) - at;
        } else if (block_end) {
            at = lift_comment(&source, at, block_end + 2);
        } else if (arch_starts_comment(at) || (*at == '#' && line_is_empty) ||
                   is_mark_for_nasm(at)) {
            at = lift_comment(&source, at, strchrnul(at, '\n'));
        } else {
            source.line_count += *at == '\n';
            line_is_empty = *at == '\n' || (line_is_empty && isblank((unsigned char)*at));
            at++;
        }
    }
    return source;
}

void source_text_free(struct source_text *source)
{
    for (size_t i = 0; i < source->comment_count; i++)
        free(source->comments[i].text);
    free(source->comments);
    free(source->text);
    free(source->with_comments);
}

static int digit_value(char digit)
{
    return isdigit((unsigned char)digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

/* Reads one run of digits, and returns what follows it, or NULL if it is not whole bytes. */
static const char *read_run(const char *at, struct buffer *bytes)
{
    bool prefixed = (at[0] == '0' || at[0] == '\\') && tolower((unsigned char)at[1]) == 'x';
    at += prefixed ? 2 : 0;
    size_t digits = strspn(at, "0123456789abcdefABCDEF");
    if (prefixed && digits == 1) { /* as in a C array: 0xf */
        buffer_append(bytes, &(uint8_t){digit_value(*at)}, 1);
        return at + 1;
    }
    if (digits == 0 || digits % 2)
        return NULL;
    for (; digits; digits -= 2, at += 2)
        buffer_append(bytes, &(uint8_t){digit_value(at[0]) << 4 | digit_value(at[1])}, 1);
    return at;
}

bool source_read_hex(const char *text, struct buffer *bytes, struct error *error)
{
    static const char separators[] = " \t\n,";
    AUTO_SOURCE struct source_text source = source_text_read(text);
    for (const char *at = source.text; *(at += strspn(at, separators));) {
        const char *next = read_run(at, bytes);
        if (!next) {
            int length = strcspn(at, separators);
            return error_set(error, "invalid_field",
                             "hex: \"%.*s\" is not whole bytes of two hex digits each",
                             length < 40 ? length : 40, at);
        }
        at = next;
    }
    return bytes->size > 0 || error_set(error, "invalid_field", "hex holds no bytes");
}
