/* An audit holds LLVM's model against measurements. Its steps are declared here, in order. */
#pragma once

#include "net/client.h"
#include "options/request_options.h"
#include "table/view.h"

/* One figure on which the two sides disagree. docs/llvm.md describes it. Texts are interned. */
struct finding {
    const struct row *row;
    const char *figure;
    struct figure measured, predicted;
    bool is_time, is_from_address;
    const char *subject, *opcode, *pairs, *note, *model, *command;
    json_t *opcodes;   /* of a block, or NULL */
    const char *cause; /* "table", "front_end" or "memory"; NULL where that is not known */
    const char *class; /* the same for the forms of one of LLVM's scheduling classes; or NULL */
    const char *group; /* the same within a cluster */
    double score;
    size_t cluster, place;
};

struct audit_options {
    const char *from;   /* saved results, or NULL */
    const char *output; /* NULL for standard output */
    const char *model;  /* one of uopd's, in place of measurements; or NULL */
    const char *corpus; /* blocks that show which opcodes matter, or NULL */
    int limit;          /* of the clusters; 0 for all */
    const struct form_options *forms;
    const struct batch_options *batch;
};

struct audit {
    struct client *client;
    const struct audit_options *options;
    json_t *model_fields;   /* the options that are for the predictions */
    json_t *measure_fields; /* the others */

    struct rows rows; /* the forms and blocks that were measured */
    size_t total;     /* with those that were not */
    json_t *left_out; /* how many, by reason */
    const char *first_failure, *first_unpredicted;

    struct finding *findings;
    size_t finding_count, cluster_count, rows_compared, figures_compared;
    json_t *points;           /* the times that were compared, for the plot */
    json_t *blocks_by_opcode; /* how many of the compared blocks hold each */
    double *errors;           /* of each block's predicted cycles, as a share of the measured */
    size_t error_count;
    json_t *models; /* a sentence on each model that was used */
    json_t *tables; /* LLVM's, by CPU; null where it prints none */
    json_t *shares; /* of the corpus's blocks that hold each opcode; NULL without one */
};

/* A row beside its prediction. */
struct comparison {
    struct audit *audit;
    const struct row *row, *prediction;
    enum mode mode;        /* of a form */
    const json_t *mapping; /* that the row was measured under, if it has ports */
    struct finding common; /* what all its findings share; `subject` is only borrowed */
};

struct audit audit_new(struct client *client, const struct audit_options *options, json_t *fields);
void audit_free(struct audit *audit);

/* Reads or measures the rows. Call interruption_deliver after this step and the next. */
enum exit_status audit_gather(struct audit *audit, char **operands);
/* Predicts them as one batch, and notes the findings. */
enum exit_status audit_predict(struct audit *audit);
/* Asks uopd's own model why LLVM's is wrong on each block. */
enum exit_status audit_find_causes(struct audit *audit);
/* Counts the corpus's opcodes. */
enum exit_status audit_weigh(struct audit *audit);
/* Groups the findings into clusters, and puts the worst first. */
void audit_rank(struct audit *audit);
enum exit_status audit_write(const struct audit *audit, enum view_format format);

enum exit_status audit_write_overrides(const struct audit *audit);

/* Adds a row for each of a model's forms that the NULL-ended patterns, if any, match. */
enum exit_status audit_read_model(struct audit *audit, const char *name, char **patterns);

/* The CPU whose model in LLVM the row is held against, or NULL. */
const char *audit_cpu_of(const struct audit *audit, const struct row *row);
/* LLVM's tables for a form's row, or NULL where the form has to be simulated. */
const json_t *audit_table_for(struct audit *audit, const struct row *row);
/* Notes the form's findings. Gives why nothing could be compared, or else NULL. */
const char *audit_compare_with_table(struct audit *audit, const struct row *row,
                                     const json_t *table, const json_t *mapping);

/* Notes where the two disagree. Returns whether any figure could be compared. */
bool findings_add(const struct comparison *item);
/* A shell command that measures the row again, beside its prediction: one line of printable ASCII.
 * With MODE_OTHER it names no mode. The caller frees it. */
char *reproduce(const struct audit *audit, const struct row *row, enum mode asked);

bool pair_starts_at_address(const struct pair *pair);

/* Adds to a sum in an object, which starts at 0. */
void tally(json_t *sums, const char *key, double amount);
/* The status of a batch for an audit, which only leaves out the items that failed. */
enum exit_status ignore_failed_items(enum exit_status status);
