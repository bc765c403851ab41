#include "queue/attempt_buffer.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

void attempt_buffer_add(struct attempt_buffer *buffer, struct ended_attempt attempt)
{
    if (!buffer->count)
        buffer->due_ns = clock_now_ns() + BUFFER_MS * NS_PER_MS;
    attempt.finding.body = xstrdup(attempt.finding.body);
    *APPEND(buffer->attempts, buffer->count) = attempt;
}

bool attempt_buffer_has(const struct attempt_buffer *buffer, int64_t item)
{
    for (size_t i = 0; i < buffer->count; i++)
        if (buffer->attempts[i].item.number == item)
            return true;
    return false;
}

void attempt_buffer_write(const struct attempt_buffer *buffer, struct store *store,
                          struct submission *submission)
{
    for (size_t i = 0; i < buffer->count; i++) {
        const struct ended_attempt *attempt = &buffer->attempts[i];
        job_store_record(store, submission, &attempt->item, attempt->finding, attempt->turn);
    }
    job_store_save(store, submission);
}

void attempt_buffer_free(struct attempt_buffer *buffer)
{
    for (size_t i = 0; i < buffer->count; i++)
        free((char *)buffer->attempts[i].finding.body);
    free(buffer->attempts);
    *buffer = (struct attempt_buffer){0};
}
