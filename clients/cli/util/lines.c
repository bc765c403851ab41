#include "util/lines.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_LINE_BYTES = 16 << 20
};

/* Returns the byte that stopped it. */
static int read_to_line_end(struct lines *lines)
{
    char piece[4096];
    size_t size;
    int byte = 0;
    lines->text.size = 0;
    do {
        for (size = 0; size < sizeof piece; piece[size++] = (char)byte) {
            byte = getc_unlocked(lines->file);
            if (byte == EOF || byte == '\0' || byte == '\n' || byte == '\r')
                break;
        }
        buffer_append(&lines->text, piece, size);
    } while (size == sizeof piece && lines->text.size <= MAX_LINE_BYTES);
    return byte;
}

char *lines_next(struct lines *lines)
{
    int byte = read_to_line_end(lines);
    if (ferror(lines->file))
        lines->error = strerror(errno);
    else if (byte == '\0')
        lines->error = "it is not UTF-8 text; save it as that";
    else if (lines->text.size > MAX_LINE_BYTES)
        lines->error = "a line is over the limit of 16 MiB";
    if (lines->error || (byte == EOF && !lines->text.size))
        return NULL;
    lines->number++;
    lines->is_ended = byte != EOF;
    lines->end += (off_t)lines->text.size + lines->is_ended;
    if (byte == '\r') {
        byte = getc_unlocked(lines->file);
        if (byte == '\n')
            lines->end++;
        else
            ungetc(byte, lines->file);
    }
    return lines->text.data + text_bom_length(lines->text.data); /* joined files have one each */
}
