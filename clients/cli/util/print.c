#include "util/print.h"

#include <ctype.h>
#include <langinfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

void print_line(const char *format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    text_trim(line); /* only its end is cut from `line` itself */
    puts(line);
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

int widest_text(const json_t *list, const char *key)
{
    size_t width = 0, i;
    json_t *item;
    json_array_foreach (list, i, item) {
        size_t length = strlen(json_text(item, key, ""));
        width = length > width ? length : width;
    }
    return (int)width;
}

char *to_lower(char *text)
{
    for (char *at = text; *at; at++)
        *at = isascii(*at) ? (char)tolower(*at) : *at;
    return text;
}

char *replace_all(char *text, char from, char to)
{
    for (char *at = text; (at = strchr(at, from)); at++)
        *at = to;
    return text;
}

bool is_word(const char *text, const char *marks)
{
    for (const char *at = text; *at; at++)
        if (!(isascii(*at) && isalnum(*at)) && !strchr(marks, *at))
            return false;
    return *text;
}

bool is_in_list(const char *text, const char *const *list)
{
    while (*list && strcmp(text, *list) != 0)
        list++;
    return *list;
}
