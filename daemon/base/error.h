/* A failure that a person will read. Functions that take one return false or NULL after setting it;
 * those that only wrap the kernel return a negative errno instead. */
#pragma once

#include <stdbool.h>

enum {
    MAX_OTHER_ERRORS = 4
};

struct error {
    const char *code; /* stable name for programs; a string literal */
    char detail[512]; /* printable UTF-8 */
    int line;         /* in the input at fault, from 1; 0 where unknown */
    int other_count;
    struct other_error {
        int line;
        char detail[124];
    } others[MAX_OTHER_ERRORS]; /* on further lines of the same input */
};

/* Both return false, so that a caller can set the error and fail in one statement. */
bool error_set(struct error *error, const char *code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool error_set_at(struct error *error, const char *code, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Sets the error if it is the first that a tool reports, and otherwise adds to its others, of which
 * each line has at most one. */
void error_add(struct error *error, bool is_first, const char *code, int line, const char *detail);
