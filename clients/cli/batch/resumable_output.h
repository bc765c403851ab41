/* Where a batch writes. A regular file can be resumed: its lines are always the first of the
 * shard's items, in order, and each says what run it is of. */
#pragma once

#include "batch/job_writer.h"
#include "batch/resume_file.h"
#include "results/row.h"

/* A place in the output, and what stands before it. */
struct position {
    size_t lines;
    off_t bytes;
    size_t endings[ENDING_COUNT];
};

/* Start with {path, writer, shard}. */
struct resumable {
    const char *path; /* NULL for standard output */
    struct job_writer writer;
    const struct shard *shard;

    FILE *file;
    bool is_resumable, is_resumed, is_new;
    struct resume_file resume;
    struct position end;
    bool lacks_line_end;
    const char *cpu; /* of the last result found in it, or NULL */
};

/* Finds out whether there is a run to resume, and changes nothing yet. A finished run counts as one
 * only with `must_resume`. Close the output either way. */
enum exit_status resumable_open(struct resumable *output, bool must_resume);

/* Prepares for another batch: moves `end` back to the first item that has no result, and gives the
 * results beyond it to the resume file. Save that before the cut. */
void resumable_set_aside(struct resumable *output);
/* Moves `end` back to so many lines. */
void resumable_go_back(struct resumable *output, size_t lines);
/* Drops what is beyond `end`, and makes ready to write. */
bool resumable_cut(struct resumable *output);

void resumable_add_job(struct resumable *output, const json_t *job);
void resumable_add_line(struct resumable *output, const char *line, enum ending ending);

/* Each returns false after saying that not all was written. Syncing waits for the disk. */
bool resumable_flush(struct resumable *output);
bool resumable_sync(struct resumable *output);

bool resumable_is_complete(const struct resumable *output);
void resumable_close(struct resumable *output);
