/* Tells which mapping files have been written to and not yet closed, by inotify. A lease would say
 * so directly, but only to the file's owner. It knows only of writes since it first saw the file or
 * its folder. For one thread at a time. */
#pragma once

#include <stdbool.h>

struct writers;

/* Without inotify, it knows of no writer. */
struct writers *writers_new(void);
void writers_free(struct writers *writers);

/* Call this before reading a folder's files. This and the rest accept NULL. */
void writers_watch_folder(struct writers *writers, int folder);
/* Call these before and after reading a file. The second tells whether what was read is whole. */
void writers_start_reading(struct writers *writers, int folder, const char *name);
bool writers_end_reading(struct writers *writers);
