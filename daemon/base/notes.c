#include "base/notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

void notes_add(struct notes *notes, const char *name, const char *format, ...)
{
    char detail[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    text_make_printable(detail);
    *APPEND(notes->items, notes->count) = (struct note){xstrdup(name), xstrdup(detail)};
}

void notes_add_all(struct notes *notes, const struct notes *more)
{
    for (size_t i = 0; i < more->count; i++)
        notes_add(notes, more->items[i].name, "%s", more->items[i].detail);
}

const struct note *notes_find(const struct notes *notes, const char *name)
{
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->items[i].name, name) == 0)
            return &notes->items[i];
    return NULL;
}

void notes_remove(struct notes *notes, const char *name)
{
    struct notes kept = {0};
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->items[i].name, name) != 0)
            notes_add(&kept, notes->items[i].name, "%s", notes->items[i].detail);
    notes_free(notes);
    *notes = kept;
}

void notes_free(struct notes *notes)
{
    for (size_t i = 0; i < notes->count; i++) {
        free(notes->items[i].name);
        free(notes->items[i].detail);
    }
    free(notes->items);
    *notes = (struct notes){0};
}
