/* The measurements that an audit rests on. Each is a row: a table's for a form, and for a block one
 * with `hex`, `request`, `input`, `host`, and the figures `cycles`, `uops` and `resources`. */
#pragma once

#include "net/client.h"

struct evidence {
    json_t *rows;
    json_t *forms;    /* the rows that a batch's jobs are being gathered in, by CPU and form */
    json_t *left_out; /* how many forms and blocks, by reason */
    json_t *failure;  /* the first failed job's `detail`, or NULL */
    size_t total;     /* of those and the rows */
    bool is_fresh;    /* it was measured for this audit, and is saved nowhere else */
};

struct evidence evidence_new(void);
void evidence_free(struct evidence *evidence);

void evidence_add_row(struct evidence *evidence, json_t *row);
/* A batch's visitor. */
void evidence_add_job(json_t *job, void *evidence);
/* Ends one batch's jobs. */
void evidence_end_batch(struct evidence *evidence);
/* For one that is among the rows already. */
void evidence_leave_out(struct evidence *evidence, const char *reason);

/* The name of the mapping that the row was measured under, or NULL. */
const char *evidence_mapping_of(const json_t *row);
