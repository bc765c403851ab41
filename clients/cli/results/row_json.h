/* Rows from and to JSON. */
#pragma once

#include "results/row.h"

/* Reads a table's row, or a job. What the document lacks stays absent, its state included. */
struct row row_from_json(const json_t *document);
struct shard shard_from_json(const json_t *object);
/* Of a result, or one of a daemon's `core_details`. */
struct host host_from_json(json_t *object);

/* Files hold a row's notes as one text, and some hold only the name of its ports. */
void row_read_notes(struct row *row, const char *text);
void ports_read_name(struct ports *ports, const char *name);

/* Only for a table's row. */
json_t *row_to_json(const struct row *row);
/* These give null for what is absent. Only a time says whether it is an upper bound. */
json_t *figure_to_json(const struct figure *figure, bool is_time);
json_t *pair_to_json(const struct pair *pair);
json_t *ports_to_json(const struct ports *ports);
