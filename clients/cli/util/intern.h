/* One lasting copy of each text, for the names that thousands of rows repeat. Equal texts give the
 * same pointer, and nobody frees it. */
#pragma once

/* NULL gives NULL. */
const char *intern(const char *text);
const char *intern_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
