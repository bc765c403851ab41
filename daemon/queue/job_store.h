/* Submissions and their items, as rows of the store. Each function goes inside a transaction. One
 * that changes a submission changes the caller's copy too, which is right only if the transaction
 * is kept.
 */
#pragma once

#include "engine/retry.h"
#include "queue/submission.h"
#include "store/store.h"

/* The columns that job_store_read_submission takes. */
#define SUBMISSION_COLUMNS                                                                       \
    "number, id, kind, state, user, created, ended, total, finished, failed, noisy, cancelled, " \
    "retrying, ready"

enum {
    INDEX_BITS = 20 /* the schema's too */
};

/* An item waits in a lane: a core's number, ANY_CORE, or one of these. The store keeps it in the
 * column `core`. */
enum {
    LANE_PREDICTION = -2,
    LANE_MEASURED = -3,    /* its outcome is stored, and lacks only the prediction */
    LANE_PERFORMANCE = -4, /* any core of that type; the other types' lanes follow downwards */
    LANE_LOW_POWER = LANE_PERFORMANCE - (CORE_TYPE_LOW_POWER - CORE_TYPE_PERFORMANCE),
    NO_LANE = LANE_LOW_POWER - 1,
};

static inline int lane_of_type(enum core_type type)
{
    return type ? LANE_PERFORMANCE - (int)(type - CORE_TYPE_PERFORMANCE) : ANY_CORE;
}

/* CORE_TYPE_UNIFORM for a lane that is not a type's. */
static inline enum core_type type_of_lane(int lane)
{
    return lane <= LANE_PERFORMANCE && lane >= LANE_LOW_POWER
               ? CORE_TYPE_PERFORMANCE + (LANE_PERFORMANCE - lane)
               : CORE_TYPE_UNIFORM;
}

static inline int64_t item_number(const struct submission *submission, size_t index)
{
    return (submission->number << INDEX_BITS) + (int64_t)index;
}

static inline size_t item_index(int64_t number)
{
    return number & ((1 << INDEX_BITS) - 1);
}

/* A NULL row gives false. */
bool job_store_read_submission(sqlite3_stmt *row, struct submission *submission);
bool job_store_find(struct store *store, const char *id, struct submission *submission);

/* Finds the submission that the user made with this key. `same` tells whether the digests agree. */
bool job_store_recall(struct store *store, const char *user, const struct idempotency *idempotency,
                      struct submission *submission, bool *same);

/* An item on its way in. Both texts are JSON, or NULL. */
struct new_item {
    int lane;
    char *request, *refusal;
};

/* Adds items to a submission that no one sees yet. */
void job_store_add(struct store *store, struct submission *submission, const struct new_item *items,
                   size_t count);
/* Makes it seen. `label` and `defaults`, which is JSON, may be NULL. */
void job_store_publish(struct store *store, struct submission *submission,
                       const struct idempotency *idempotency, const char *label,
                       const char *defaults);
void job_store_set_state(struct store *store, struct submission *submission,
                         enum submission_state state);

/* The numbers of the items that wait in exactly this lane, in the order of their turns.
 * Untried ones come first, unless `retries_only`. */
sqlite3_stmt *job_store_waiting(struct store *store, const struct submission *submission, int lane,
                                bool retries_only);

/* How often a server has died during the item. */
unsigned job_store_count_crashes(struct store *store, int64_t number);

/* The number of the item whose turn follows this one's, in its submission and lane; or 0. */
int64_t job_store_next_in_lane(struct store *store, int64_t number);

/* The lowest lane above this one in which an item waits, or NO_LANE. */
int job_store_next_lane(struct store *store, const struct submission *submission, int lane);

/* The number of the last item that has not ended, from `first` to `last`; or 0. */
int64_t job_store_last_waiting(struct store *store, int64_t first, int64_t last);

/* What is needed to make an attempt at an item. */
struct item {
    int64_t number;
    char *request, *defaults; /* JSON; the defaults may be NULL */
    unsigned crashes;
    struct retry retry;
    double merit;      /* of the best attempt, if there has been one */
    char *measurement; /* JSON: its result so far, in LANE_MEASURED; else NULL */
    int lane;
};

void job_store_read_item(struct store *store, int64_t number, struct item *item);
/* Leaves it empty. */
void job_store_free_item(struct item *item);

/* How an attempt ended. */
struct finding {
    const char *body; /* JSON: a result, or an error */
    bool failed;
    double merit;
    bool awaits_prediction;
};

/* Keeps the better attempt. The item ends, or waits again with `turn` if that is not 0, or
 * goes on to LANE_MEASURED. Call job_store_save after one or more. */
void job_store_record(struct store *store, struct submission *submission, const struct item *item,
                      struct finding finding, uint64_t turn);

/* Ends the submission if its items have, and writes it. */
void job_store_save(struct store *store, struct submission *submission);

/* Ends an item of a predict thread's lanes. */
void job_store_record_prediction(struct store *store, struct submission *submission,
                                 const struct item *item, bool failed, const char *body);

/* What has not ended ends now, and keeps its best attempt. */
void job_store_cancel(struct store *store, struct submission *submission);
void job_store_cancel_item(struct store *store, struct submission *submission, size_t index);

/* Hides a submission at once. The retention thread removes its rows. */
void job_store_hide(struct store *store, int64_t number);
