/* A list of remarks for a person, each under a name that a program can test. Start with {0}. */
#pragma once

#include <stddef.h>

struct note {
    char *name;
    char *detail;
};

struct notes {
    struct note *items;
    size_t count;
};

void notes_add(struct notes *notes, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void notes_add_all(struct notes *notes, const struct notes *more);
/* The first with that name, or NULL. */
const struct note *notes_find(const struct notes *notes, const char *name);
void notes_remove(struct notes *notes, const char *name);
void notes_free(struct notes *notes);
