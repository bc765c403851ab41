#include "compile/words.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/log.h"
#include "base/memory.h"

void words_add(struct words *words, const char *format, ...)
{
    words->items = xrealloc(words->items, (words->count + 2) * sizeof *words->items);
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&words->items[words->count++], format, arguments);
    va_end(arguments);
    if (length < 0)
        log_fatal("out of memory");
    words->items[words->count] = NULL;
}

void words_split(struct words *words, const char *line)
{
    for (const char *at = line; *(at += strspn(at, " "));) {
        AUTO_BUFFER struct buffer word = {0};
        for (bool quoted = false; *at && (quoted || *at != ' '); at++) {
            if (*at == '"') {
                quoted = !quoted;
                continue;
            }
            at += *at == '\\' && at[1];
            buffer_append(&word, at, 1);
        }
        words_add(words, "%s", buffer_text(&word));
    }
}

void words_free(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (struct words){0};
}
