#include "util/lines.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_LINE_BYTES = 16 << 20,
    MAX_JOINED_BYTES = 1 << 20,
};

/* A pipe cannot be read twice, so what follows a mark is kept. */
static int next_byte(struct lines *lines)
{
    if (lines->ahead_used < lines->ahead.size)
        return (unsigned char)lines->ahead.data[lines->ahead_used++];
    int byte = getc_unlocked(lines->file);
    if (!lines->is_marked) {
        lines->ahead_used = lines->ahead.size = 0;
    } else if (byte != EOF) {
        *(char *)buffer_extend(&lines->ahead, 1) = (char)byte;
        lines->ahead_used++;
    }
    return byte;
}

static void put_back(struct lines *lines, int byte)
{
    if (byte != EOF && lines->ahead_used)
        lines->ahead_used--;
    else
        ungetc(byte, lines->file);
}

/* Joined files have a byte order mark each. */
static char *latest_line(const struct lines *lines)
{
    return lines->text.data + text_bom_length(lines->text.data);
}

/* Returns the byte that stopped it. */
static int read_to_line_end(struct lines *lines)
{
    char piece[4096];
    size_t size;
    int byte = 0;
    lines->text.size = 0;
    do {
        for (size = 0; size < sizeof piece; piece[size++] = (char)byte) {
            byte = next_byte(lines);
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
        byte = next_byte(lines);
        if (byte == '\n')
            lines->end++;
        else
            put_back(lines, byte);
    }
    return latest_line(lines);
}

char *lines_join(struct lines *lines, line_judge *judge, void *context)
{
    struct lines mark = *lines;                                  /* it takes the text over */
    size_t first_size = mark.text.size = strlen(mark.text.data); /* it may have been trimmed */
    lines->text = (struct buffer){0};
    lines->is_marked = true;
    enum line_verdict verdict = LINE_CONTINUES;
    for (const char *line; verdict == LINE_CONTINUES && mark.text.size < MAX_JOINED_BYTES &&
                           (line = lines_next(lines));) {
        buffer_printf(&mark.text, " %s", line);
        verdict = judge(line, context);
    }
    buffer_free(&lines->text);
    if (verdict == LINE_ENDS_RECORD) {
        lines->text = mark.text;
        lines->is_marked = false;
    } else {
        mark.text.data[mark.text.size = first_size] = '\0';
        mark.ahead = lines->ahead;
        *lines = mark;
    }
    return latest_line(lines);
}

void lines_free(struct lines *lines)
{
    buffer_free(&lines->text);
    buffer_free(&lines->ahead);
}
