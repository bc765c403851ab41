/* The mapping folders, and the catalog that they yield. Safe to call from any thread. */
#pragma once

#include "mapping/catalog.h"

struct mapping_folder {
    const char *path; /* for messages, and to look for a folder that is absent */
    int fd;           /* opened while the path could be reached; -1 if it was absent */
};

struct library;

/* Reads the folders in order; they are borrowed for the library's life. Faults never fail this:
 * they are in the catalog, and logged when they first appear. Needs encoder_init. */
struct library *library_open(const struct mapping_folder *folders, size_t count);
void library_close(struct library *library);

/* The caller releases the catalog. */
struct catalog *library_catalog(struct library *library);

/* Reads the folders again. A file with a fault, or that is being written, keeps its last good
 * version in force. */
void library_reload(struct library *library);

/* The catalog that would result if `text` were saved as `file` in the last folder; nothing
 * changes. It stands in for any file of the same base name. The caller releases the catalog. */
struct catalog *library_try(struct library *library, const char *file, const char *text,
                            size_t size);

/* Reads the folders once, and logs nothing. The caller releases the catalog. */
struct catalog *library_load(const struct mapping_folder *folders, size_t count);

const struct mapping_folder *library_folders(const struct library *library, size_t *count);
