/* What comparing measurements with predictions has shown. docs/models.md describes a finding. */
#pragma once

#include "options/arguments.h"

struct findings {
    const struct arguments *arguments;
    json_t *list;    /* the disagreements */
    json_t *points;  /* the times that were compared, for the plot; those alike only once */
    json_t *holders; /* how many of the compared blocks hold each opcode */
    json_t *models;  /* a sentence on each model that was used, as keys */
    json_t *failure; /* the first prediction's error, or NULL */
    double *errors;  /* of each block's predicted cycles, as a share of the measured */
    size_t error_count;
    size_t rows_compared, figures_compared;
};

/* A row of the evidence, with one of its predictions. */
struct audit_case {
    const json_t *row, *prediction;
    const char *mode;      /* of a form; NULL for a block */
    const json_t *mapping; /* that the row was measured under, if it has ports */
    const char *opcode;    /* of a form */
};

struct findings findings_new(const struct arguments *arguments);
void findings_free(struct findings *findings);

/* Returns whether any figure could be compared. */
bool findings_add(struct findings *findings, const struct audit_case *subject);
void findings_note_failure(struct findings *findings, json_t *error);

/* The `value` of a finding's `measured` or `predicted`. */
double finding_value(const json_t *finding, const char *side);

bool prediction_warns(const json_t *prediction, const char *code);
