/* Joins the fills of a request that name a file to the stored files. */
#pragma once

#include "queue/submission.h"
#include "request/request.h"
#include "store/store.h"

/* Opens and maps them, as the submission's user, and has the store keep them until the submission
 * ends. Fails with "unknown_file". request_free closes them. */
bool file_fills_open(struct store *store, const struct submission *submission,
                     struct request *request, struct error *error);
