/* The files that users upload. Each lies once in the state folder, named by its SHA-256, and a row
 * for each user who sent it says who may use it. A row whose file is gone counts as no file. */
#pragma once

#include "base/sha256.h"
#include "store/store.h"

enum {
    MAX_FILE_BYTES = 1 << 30
};

struct stored_file {
    const char *user;
    char hash[SHA256_TEXT_SIZE];
    uint64_t size;
};

/* A file that is still arriving. Start with {0}. */
struct upload {
    FILE *file;
    char *path; /* in the state folder */
};

/* Removes what uploads left when an earlier server died. It goes before any upload starts. */
void files_sweep(struct store *store);

bool files_start_upload(struct store *store, struct upload *upload, uint64_t expected_bytes,
                        struct error *error);
/* Gives it to `file->user`, and sets the hash and size. The user's least recently used files make
 * way for it, so that they take at most `quota` bytes. */
bool files_keep(struct store *store, const struct upload *upload, uint64_t quota,
                struct stored_file *file, struct error *error);
/* Removes the upload unless it was kept. */
void files_end_upload(struct store *store, struct upload *upload);

/* Finds the user's file by its hash, sets its size, and returns a read-only descriptor; or -1 with
 * "unknown_file". The file then stays while that user has unfinished work that was created at
 * `needed_ms` or before. */
int files_open(struct store *store, struct stored_file *file, int64_t needed_ms,
               struct error *error);

/* The rest go inside a transaction. They pass over files that unfinished work may need. */

/* When the user's least recently used file was used, or 0 if there is none. */
int64_t files_oldest_use_ms(struct store *store, const char *user);
void files_remove_oldest(struct store *store, const char *user);
