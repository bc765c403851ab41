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
    bool is_time;
    const char *subject, *opcode, *pairs, *note, *model, *command;
    json_t *opcodes;   /* of a block, or NULL */
    const char *group; /* the same within a cluster */
    size_t cluster, place;
};

struct audit_options {
    const char *from;   /* saved results, or NULL */
    const char *output; /* NULL for standard output */
    int limit;          /* of the clusters in text; 0 for all */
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
/* Groups the findings into clusters, and puts the worst first. */
void audit_rank(struct audit *audit);
enum exit_status audit_write(const struct audit *audit, enum view_format format);

/* Notes where the two disagree. Returns whether any figure could be compared. */
bool findings_add(const struct comparison *item);
/* A shell command that measures the row again, beside its prediction: one line of printable ASCII.
 * With MODE_OTHER it names no mode. The caller frees it. */
char *reproduce(const struct audit *audit, const struct row *row, enum mode asked);

/* Adds to a sum in an object, which starts at 0. */
void tally(json_t *sums, const char *key, double amount);
/* The status of a batch for an audit, which only leaves out the items that failed. */
enum exit_status ignore_failed_items(enum exit_status status);
