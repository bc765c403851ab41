#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <wchar.h>
#include <wctype.h>

static locale_t utf8;

static void load_utf8(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Unicode's Bidi_Control. They reorder the text around them, and iswprint lets them through. */
static bool sets_direction(wchar_t character)
{
    return character == 0x61c || character == 0x200e || character == 0x200f ||
           (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* The length of the printable character at `text`, or 0. */
static size_t printable_length(const char *text)
{
    wchar_t character;
    mbstate_t state = {0};
    size_t length = mbrtowc(&character, text, strnlen(text, 4), &state);
    return length <= 4 && iswprint(character) && !sets_direction(character) ? length : 0;
}

void text_make_printable(char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_utf8);
    locale_t previous = uselocale(utf8);
    while (*text) {
        size_t length = *text >= ' ' && *text <= '~' ? 1 : printable_length(text);
        if (!length)
            *text = strchr("\t\r\n", *text) ? ' ' : '?';
        text += length ? length : 1;
    }
    uselocale(previous);
}

/* The end of the string literal whose opening quote is at `at`, or of its line. */
static char *skip_string(char *at, const char *end)
{
    for (at++; at < end && *at != '"' && *at != '\n'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end);
}

/* The end of the comment that starts at `at`, or NULL if none does. */
static char *find_comment_end(char *at, char *end)
{
    size_t size = end - at;
    char *found;
    if (*at == '#' || (size >= 2 && memcmp(at, "//", 2) == 0))
        return (found = memchr(at, '\n', size)) ? found : end;
    if (size >= 2 && memcmp(at, "/*", 2) == 0)
        return (found = memmem(at + 2, size - 2, "*/", 2)) ? found + 2 : end;
    return NULL;
}

/* The bytes of the UTF-8 sequence that starts at `at`, going by its shape; or 0. */
static size_t sequence_length(const char *at, const char *end)
{
    unsigned char first = *at;
    size_t length = first < 0x80   ? first != 0
                    : first < 0xc2 ? 0
                    : first < 0xe0 ? 2
                    : first < 0xf0 ? 3
                                   : 4;
    for (size_t i = 1; i < length; i++)
        if (at + i == end || (at[i] & 0xc0) != 0x80)
            return 0;
    return first > 0xf4 ? 0 : length;
}

/* After a blank, `;` starts a comment for NASM and MASM, but for GNU as a statement. So only bytes
 * that would be refused are replaced, and none in what may be a string for GNU as. */
static void mend_after_semicolon(char *at, const char *end)
{
    bool is_directive = false;
    for (size_t length; at < end && *at != '\n' && !is_directive; at += length ? length : 1) {
        is_directive =
            *at == '.' && strchr("; \t", at[-1]) && at + 1 < end && isalpha((unsigned char)at[1]);
        if (!(length = sequence_length(at, end)))
            *at = '?';
    }
}

void text_make_comments_plain(char *text, size_t size)
{
    bool has_mended = false; /* on this line */
    for (char *at = text, *end = text + size; at < end;) {
        has_mended &= *at != '\n';
        if (*at == ';' && !has_mended && (at == text || isspace((unsigned char)at[-1]))) {
            mend_after_semicolon(at, end);
            has_mended = true;
        }
        const char *comment_end = find_comment_end(at, end);
        if (!comment_end)
            at = *at == '"' ? skip_string(at, end) : at + 1;
        for (; comment_end && at < comment_end; at++)
            if (!*at || *at & 0x80)
                *at = '?';
    }
}

char *text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

bool text_is_name(const char *text)
{
    bool good = isalnum((unsigned char)*text);
    for (const char *letter = text; good && *letter; letter++)
        good = isalnum((unsigned char)*letter) || strchr("_-.+", *letter);
    return good;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool text_to_number(const char *text, uint64_t *number)
{
    bool hex = strncasecmp(text, "0x", 2) == 0;
    const char *digits = hex ? text + 2 : text;
    if (!*digits || digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")])
        return false;
    errno = 0;
    *number = strtoull(digits, NULL, hex ? 16 : 10);
    return errno == 0;
}

enum {
    LONGEST_COMPARED = 127
};

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring letter case. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t height = strnlen(a, LONGEST_COMPARED), width = strnlen(b, LONGEST_COMPARED);
    size_t rows[3][LONGEST_COMPARED + 1] = {0};
    for (size_t j = 0; j <= width; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= height; i++) {
        size_t *row = rows[i % 3], *last = rows[(i + 2) % 3], *before_last = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= width; j++) {
            size_t skipped = MIN(last[j], row[j - 1]) + 1;
            row[j] = MIN(skipped, last[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], before_last[j - 2] + 1);
        }
    }
    return rows[height % 3][width];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    size_t distance = edit_distance(suggestion->word, candidate);
    bool close = 2 * distance <= strlen(suggestion->word);
    if (close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
