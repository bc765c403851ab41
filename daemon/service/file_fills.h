/* Joins the fills and the object of a request to the stored files that they name. */
#pragma once

#include "queue/submission.h"
#include "request/request.h"
#include "store/store.h"

/* Opens and maps them, as the submission's user, and has the store keep them until the submission
 * ends. Fails with "unknown_file". request_free closes them. */
bool file_fills_open(struct store *store, const struct submission *submission,
                     struct request *request, struct error *error);
