/* Where a batch writes. A regular file can be resumed: its lines are always the first of the
 * shard's items, in order, and each says what run it is of. */
#pragma once

#include "batch/result_reader.h"
#include "batch/resume_file.h"

/* A place in the output, and what stands before it. */
struct mark {
    size_t lines;
    off_t bytes;
    size_t endings[ENDING_COUNT];
};

/* Start with {path, report, run}. */
struct output {
    const char *path; /* NULL for standard output */
    struct report report;
    const struct run *run;

    FILE *file;
    bool is_resumable, is_resumed, is_new;
    struct resume_file resume;
    struct mark end;
    bool lacks_line_end;
    char cpu[CPU_NAME_SIZE]; /* of the last result found in it */
};

/* Finds out whether there is a run to resume, and changes nothing yet. A finished run counts as one
 * only with `must_resume`. Close the output either way. */
enum exit_status output_open(struct output *output, bool must_resume);

/* Prepares for another batch: moves `end` back to the first item that has no result, and gives the
 * results beyond it to the resume file. Save that before the cut. */
void output_set_aside(struct output *output);
/* Moves `end` back to so many lines. */
void output_go_back(struct output *output, size_t lines);
/* Drops what is beyond `end`, and makes ready to write. */
bool output_cut(struct output *output);

void output_add_job(struct output *output, const json_t *job);
void output_add_line(struct output *output, const char *line, enum ending ending);

/* Each returns false after saying that not all was written. Syncing waits for the disk. */
bool output_flush(struct output *output);
bool output_sync(struct output *output);

bool output_is_complete(const struct output *output);
void output_close(struct output *output);
