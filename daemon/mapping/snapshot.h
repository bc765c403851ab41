/* The text of the mapping files at one moment, in the order of reading. */
#pragma once

#include "base/buffer.h"
#include "conf/faults.h"
#include "mapping/library.h"
#include "mapping/writers.h"

struct file_text {
    size_t folder;
    char *path;
    const char *name; /* within `path` */
    struct buffer text;
    char *problem; /* why it could not be read, or NULL */
    bool removed;  /* kept only for its counter sets, which other files need */
};

struct snapshot {
    struct file_text *files;
    size_t count;
    struct fault_list faults; /* of the folders themselves */
};

/* Reads the folders. One that cannot be listed is taken to hold what it does in `before`. A
 * file that is being written has a problem, unless `writers` is NULL. */
void snapshot_take(struct snapshot *snapshot, const struct mapping_folder *folders, size_t count,
                   const struct snapshot *before, struct writers *writers);
bool snapshot_equal(const struct snapshot *a, const struct snapshot *b);
void snapshot_free(struct snapshot *snapshot);

/* Adds an empty file in its place. The address holds until the next addition. */
struct file_text *snapshot_add(struct snapshot *snapshot, size_t folder, const char *path);
struct file_text *snapshot_add_copy(struct snapshot *snapshot, const struct file_text *file);

int file_text_compare(const struct file_text *a, const struct file_text *b);
bool file_text_equal(const struct file_text *a, const struct file_text *b);
