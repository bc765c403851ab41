/* A page of jobs or batches, written as it is sent. */
#pragma once

#include "http/context.h"

/* Status 200 with up to `limit` of the submissions, whose list it takes over. Any more tell that
 * another page follows. */
struct reply history_page_reply(const struct context *context, bool batches,
                                struct submission *submissions, size_t count, size_t limit);
