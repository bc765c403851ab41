/* Rows as CSV. A column is a member of a row, or of one of its objects. */
#pragma once

#include "batch/result_writer.h"
#include "util/csv.h"

/* For `uop merge` too. */
const struct columns *table_columns(void);

void cells_write_table(FILE *file, const json_t *rows);
void cells_write_differences(FILE *file, const json_t *rows);

/* NULL unless the text is a figure. It may change the text. */
json_t *cells_read_number(char *text);

/* A table's row, from its cells and the header's. NULL after setting the error. */
json_t *cells_read(const struct row *names, const struct row *cells, struct error *error);
