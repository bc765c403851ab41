#include "conf/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "conf/bounds.h"

bool reader_fault(struct reader *reader, const struct node *node, const char *format, ...)
{
    char detail[768];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);

    reader->failed = true;
    const struct node *subject = reader->subject;
    if (!subject || subject->file == node->file)
        return faults_add(reader->faults, node->file, node->line, "%s", detail);
    if (!reader->inherited)
        reader->inherited = node;
    return faults_add(reader->faults, subject->file, subject->line, "'%s' inherits %s:%d: %s",
                      subject->text, node->file, node->line, detail);
}

bool reader_unknown(struct reader *reader, const struct node *node, const char *what,
                    const struct suggestion *nearest)
{
    if (!nearest->best)
        return reader_fault(reader, node, "unknown %s '%.80s'", what, nearest->word);
    return reader_fault(reader, node, "unknown %s '%.80s'; did you mean '%s'?", what, nearest->word,
                        nearest->best);
}

bool read_kind(struct reader *reader, const struct node *node, enum node_kind kind,
               const char *what)
{
    static const char *const names[] = {"empty", "a single value", "a list", "a table"};
    return node->kind == kind || reader_fault(reader, node, "%s must be %s, but is %s", what,
                                              names[kind], names[node->kind]);
}

int read_word(struct reader *reader, const struct node *node, const char *what,
              const char *const *words)
{
    if (!read_kind(reader, node, NODE_TEXT, what))
        return -1;
    for (int i = 0; words[i]; i++)
        if (strcmp(node->text, words[i]) == 0)
            return i;

    struct suggestion nearest = {.word = node->text};
    AUTO_BUFFER struct buffer known = {0};
    for (int i = 0; words[i]; i++) {
        suggestion_offer(&nearest, words[i]);
        buffer_printf(&known, "%s%s", i ? ", " : "", words[i]);
    }
    if (nearest.best)
        reader_unknown(reader, node, what, &nearest);
    else
        reader_fault(reader, node, "unknown %s '%.80s'; expected one of %s", what, node->text,
                     buffer_text(&known));
    return -1;
}

bool read_table(struct reader *reader, const struct node *node, const char *what,
                const char *const *keys)
{
    if (!read_kind(reader, node, NODE_TABLE, what))
        return false;
    for (size_t i = 0; i < node->count; i++)
        read_word(reader, node->entries[i].key, "key", keys);
    return true;
}

const char *read_name(struct reader *reader, const struct node *node, const char *what)
{
    if (!read_kind(reader, node, NODE_TEXT, what))
        return NULL;
    const char *text = node->text;
    if (text_is_name(text) && strlen(text) <= LIMIT_NAME)
        return text;
    reader_fault(reader, node,
                 "%s '%.80s' must start with a letter or digit, go on with those or _ - . +, and "
                 "have at most %d characters",
                 what, text, LIMIT_NAME);
    return NULL;
}

bool read_whole(struct reader *reader, const struct node *node, const char *what, uint32_t least,
                uint32_t most, uint32_t *number)
{
    uint64_t value;
    if (!read_kind(reader, node, NODE_TEXT, what))
        return false;
    if (!text_to_number(node->text, &value) || value < least || value > most)
        return reader_fault(reader, node, "%s must be a whole number from %u to %u, not '%.80s'",
                            what, least, most, node->text);
    *number = (uint32_t)value;
    return true;
}

bool read_real(struct reader *reader, const struct node *node, const char *what, double least,
               double most, double *number)
{
    if (!read_kind(reader, node, NODE_TEXT, what))
        return false;
    char *end;
    double value = strtod(node->text, &end);
    if (end == node->text || *end || !(value >= least && value <= most))
        return reader_fault(reader, node, "%s must be a number from %.10g to %.10g, not '%.80s'",
                            what, least, most, node->text);
    *number = value;
    return true;
}

size_t read_count(struct reader *reader, const struct node *node, const char *what)
{
    if (node->kind != NODE_LIST)
        return 1;
    if (!node->count)
        reader_fault(reader, node, "%s is an empty list", what);
    return node->count;
}

const struct node *node_item(const struct node *node, size_t index)
{
    return node->kind == NODE_LIST ? node->entries[index].value : node;
}
