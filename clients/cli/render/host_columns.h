/* A table with a column for each of several hosts. */
#pragma once

#include "net/fanout.h"

/* Sets a cell. `rows` is an object of each row's cells, by its title, in the order of first use. */
void host_columns_set(json_t *rows, const char *title, size_t column, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Each fills a column from the `result` of its kind of job, or from a host's description. */
void host_columns_add_result(json_t *rows, size_t column,
                             const json_t *result); /* or a prediction */
void host_columns_add_comparison(json_t *rows, size_t column, const json_t *result);
void host_columns_add_host(json_t *rows, size_t column, const json_t *host);

void host_columns_print(const struct fanout *fanout, json_t *rows);
