#include "base/buffer.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

void *buffer_extend(struct buffer *buffer, size_t size)
{
    if (!buffer->data || buffer->size + size >= buffer->capacity) {
        buffer->capacity = 2 * buffer->capacity + size + 64;
        buffer->data = xrealloc(buffer->data, buffer->capacity);
    }
    char *added = memset(buffer->data + buffer->size, 0, size + 1);
    buffer->size += size;
    return added;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    void *added = buffer_extend(buffer, size);
    if (size)
        memcpy(added, bytes, size);
}

void buffer_repeat(struct buffer *buffer, const void *bytes, size_t size, size_t count)
{
    size_t total = size * count;
    char *added = buffer_extend(buffer, total);
    if (total)
        memcpy(added, bytes, size);
    for (size_t done = size; done < total; done *= 2)
        memcpy(added + done, added, done < total - done ? done : total - done);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(buffer_extend(buffer, length), length + 1, format, arguments);
    va_end(arguments);
}

int buffer_read(struct buffer *buffer, int fd, size_t limit)
{
    for (size_t total = 0;;) {
        char piece[16384];
        ssize_t size = TEMP_FAILURE_RETRY(read(fd, piece, sizeof piece));
        if (size < 0)
            return -errno;
        buffer_append(buffer, piece, size);
        total += size;
        if (total > limit)
            return -EFBIG;
        if (size == 0)
            return 0;
    }
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
