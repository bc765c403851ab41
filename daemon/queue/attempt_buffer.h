/* A submission's attempts that have ended, on their way to the store. A commit costs more than
 * storing an outcome, so a batch's outcomes share one. No one sees them until then, and after a
 * crash they are made again. */
#pragma once

#include "queue/job_store.h"

enum {
    BUFFERED_ATTEMPTS = 24,
    BUFFER_MS = 25,
};

struct ended_attempt {
    struct item item; /* without its texts */
    struct finding finding;
    uint64_t turn; /* of its next attempt, or 0 */
};

/* Start with {0}. */
struct attempt_buffer {
    struct ended_attempt *attempts;
    size_t count;
    int64_t due_ns;
};

/* Copies the finding's body. */
void attempt_buffer_add(struct attempt_buffer *buffer, struct ended_attempt attempt);
bool attempt_buffer_has(const struct attempt_buffer *buffer, int64_t item);

/* Inside a transaction, as job_store_record. */
void attempt_buffer_write(const struct attempt_buffer *buffer, struct store *store,
                          struct submission *submission);

/* Leaves it empty. */
void attempt_buffer_free(struct attempt_buffer *buffer);
