#include "util/print.h"

#include <langinfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"

char *format_printable(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        log_fatal("out of memory");
    text_make_printable(text);
    return text;
}

void print_line_to(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *line = format_printable(format, arguments);
    va_end(arguments);
    text_trim(line); /* only its end is cut from `line` itself */
    fprintf(file, "%s\n", line);
}

void print_wrapped(FILE *file, const char *start, const char *text, int indent, int width)
{
    for (int margin = (int)strlen(start); *text; margin = indent, start = "") {
        size_t length = strlen(text), room = width - margin;
        const char *space = length > room ? memrchr(text, ' ', room + 1) : NULL;
        if (length > room)
            length = space ? (size_t)(space - text) : strcspn(text, " ");
        print_line_to(file, "%*s%.*s", margin, start, (int)length, text);
        text += length + strspn(text + length, " ");
    }
}

void print_blank(void)
{
    putchar('\n');
}

void print_json(const json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_DIGITS);
    putchar('\n');
}

void print_json_line(const json_t *document)
{
    json_dumpf(document, stdout, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_DIGITS);
    putchar('\n');
}

double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

int decimals_for(double value)
{
    return value >= 1000 ? 0 : value >= 100 ? 1 : value >= 0.2 || value < 0.0005 ? 2 : 3;
}

const char *bar_for(double share)
{
    enum {
        WIDTH = 24
    };
    static char bar[WIDTH * sizeof "█"];
    const char *block = strcmp(nl_langinfo(CODESET), "UTF-8") == 0 ? "█" : "#";
    char *end = bar;
    *end = '\0';
    for (int i = 0; i < WIDTH && i + 0.5 <= share * WIDTH; i++)
        end = stpcpy(end, block);
    return bar;
}

char *joined(const json_t *list, const char *key, const char *separator)
{
    AUTO_BUFFER struct buffer text = {0};
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        const json_t *value = key ? json_object_get(item, key) : item;
        buffer_printf(&text, "%s", i ? separator : "");
        if (json_is_string(value))
            buffer_printf(&text, "%s", json_string_value(value));
        else
            buffer_printf(&text, "%g", json_number_value(value));
    }
    return xstrdup(buffer_text(&text));
}
