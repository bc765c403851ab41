/* A growing run of bytes. Start with {0}. Once anything is added, a NUL follows the content. */
#pragma once

#include <stddef.h>

#define AUTO_BUFFER __attribute__((cleanup(buffer_free)))

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

/* Adds `size` zero bytes, and gives their address, which holds until the next addition. */
void *buffer_extend(struct buffer *buffer, size_t size) __attribute__((returns_nonnull));
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_repeat(struct buffer *buffer, const void *bytes, size_t size, size_t count);
void buffer_printf(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Appends the rest of a file. Returns 0, -EFBIG where it holds over `limit` bytes, or -errno. */
int buffer_read(struct buffer *buffer, int fd, size_t limit);

/* The content as a string; never NULL. */
const char *buffer_text(const struct buffer *buffer);
void buffer_free(struct buffer *buffer);
