#include "http/history_page.h"

#include <ctype.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "http/job_stream.h"
#include "queue/history.h"

enum {
    /* A page of large jobs ends early. */
    PAGE_BYTES = 1 << 20
};

struct history_page {
    struct stream stream; /* first */
    struct service *service;
    const char *name;    /* of the list, and of the route */
    struct buffer query; /* without `before` */
    struct submission *submissions;
    size_t count, limit, next, bytes;
    struct job_text *job; /* that is being sent */
};

static void copy_query(struct buffer *copy, const struct notes *query)
{
    for (const struct note *given = query->items; given < query->items + query->count; given++) {
        if (strcmp(given->name, "before") == 0)
            continue;
        buffer_printf(copy, "&%s=", given->name);
        for (const unsigned char *at = (const unsigned char *)given->detail; *at; at++)
            buffer_printf(copy, isalnum(*at) ? "%c" : "%%%02X", *at);
    }
}

/* A submission that was removed meanwhile is left out. */
static void start_entry(struct history_page *page, const struct submission *submission,
                        struct buffer *piece)
{
    struct error error;
    AUTO_JSON json_t *batch = NULL;
    if (submission->kind == SUBMISSION_BATCH)
        batch = history_batch(page->service->store, submission, &error);
    else
        page->job = job_stream_open_job(page->service, submission, 0, &error);
    if (!batch && !page->job) {
        page->stream.broke = strcmp(error.code, "not_found") != 0;
        return;
    }
    AUTO_FREE char *text = batch ? json_dumps(batch, JSON_COMPACT) : NULL;
    buffer_printf(piece, "%s%s", page->bytes ? "," : "", text ? text : "");
    page->bytes += text ? strlen(text) : job_text_left(page->job);
}

static void end_page(const struct history_page *page, struct buffer *piece)
{
    if (page->next == page->count)
        buffer_printf(piece, "],\"next\":null}\n");
    else
        buffer_printf(piece, "],\"next\":\"/v1/%s?before=%lld%s\"}\n", page->name,
                      (long long)page->submissions[page->next - 1].number,
                      buffer_text(&page->query));
}

static bool next_piece(struct stream *stream, struct buffer *piece)
{
    struct history_page *page = (struct history_page *)stream;
    if (page->next == 0)
        buffer_printf(piece, "{\"%s\":[", page->name);
    if (page->job) {
        job_stream_pour(stream, &page->job, piece);
    } else if (page->next < page->count && page->next < page->limit && page->bytes < PAGE_BYTES) {
        start_entry(page, &page->submissions[page->next++], piece);
    } else {
        end_page(page, piece);
        return false;
    }
    return true;
}

static void close_page(struct stream *stream)
{
    AUTO_FREE struct history_page *page = (struct history_page *)stream;
    job_text_close(page->job);
    buffer_free(&page->query);
    free(page->submissions);
}

struct reply history_page_reply(const struct context *context, bool batches,
                                struct submission *submissions, size_t count, size_t limit)
{
    struct history_page *page = xcalloc(1, sizeof *page);
    *page = (struct history_page){
        {next_piece, .close = close_page}, context->service, batches ? "batches" : "jobs",
        .submissions = submissions,        .count = count,   .limit = limit};
    copy_query(&page->query, context->call->query);
    return (struct reply){.status = MHD_HTTP_OK, .stream = &page->stream};
}
