/* A list of strings that ends with NULL, such as a command's arguments. Start with {0}. */
#pragma once

#include <stddef.h>

#define AUTO_WORDS __attribute__((cleanup(words_free)))

struct words {
    char **items;
    size_t count;
};

void words_add(struct words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds the words of a line, quoted as a compiler's -### quotes them. */
void words_split(struct words *words, const char *line);
void words_free(struct words *words);

static inline const char *const *words_list(const struct words *words)
{
    return (const char *const *)words->items;
}
