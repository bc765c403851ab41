/* Rows from and to CSV. */
#pragma once

#include "results/row.h"
#include "util/csv.h"

/* What a file's header says its columns are. */
struct csv_layout {
    const struct column *columns[MAX_CELLS]; /* NULL for one that is not read */
    size_t count;
    char separator;
    bool is_batch;
};

/* Changes nothing unless the line is the header of a table or a batch. */
bool row_csv_read_header(const struct csv_line *line, struct csv_layout *layout);
/* Free the row either way. */
bool row_from_csv(const struct csv_layout *layout, const struct csv_line *line, struct row *row,
                  struct error *error);

/* Only for a table's rows. */
void row_csv_write_header(FILE *file);
void row_to_csv(FILE *file, const struct row *row);
