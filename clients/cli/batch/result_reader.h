/* Reads a batch's output back, in either format, to resume or to merge it. */
#pragma once

#include "batch/request_spool.h"
#include "batch/result_writer.h"
#include "util/csv.h"
#include "util/lines.h"

enum ending {
    ENDING_TRUSTED,
    ENDING_NOISY,
    ENDING_PREDICTED,
    ENDING_FAILED,
    ENDING_CANCELLED, /* or otherwise not run, through no fault of its own */
    ENDING_COUNT,
};

enum {
    CPU_NAME_SIZE = 192
};

/* What one line says. */
struct record {
    const char *line; /* without its end; it holds until the next is read */
    size_t index;
    enum ending ending;
    bool is_form; /* a table's row, in JSON */
    struct run run;
    char cpu[CPU_NAME_SIZE]; /* with its mapping; empty for an item that never ran */
};

/* Start with {.lines.file = ...}. */
struct result_reader {
    struct lines lines;
    enum report_format format; /* known once a line has been read */
    char *header;              /* of a CSV */
    char *name_text;
    struct row names;
    off_t whole_bytes; /* up to the end of the last good line */
    bool lacks_line_end;
    int bad_line; /* where reading stopped early, or 0 */
    bool is_torn; /* that line is the last, and was never finished */
};

/* False at the end, or at a bad line. */
bool result_reader_next(struct result_reader *reader, struct record *record);
/* Leaves the file open. */
void result_reader_free(struct result_reader *reader);

enum ending ending_of(const json_t *job);
/* `host` is a result's, or one of a daemon's `core_details`. */
void name_cpu(const json_t *host, char name[CPU_NAME_SIZE]);
