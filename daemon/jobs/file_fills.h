/* Joins the fills of a request that name a file to the stored files. */
#pragma once

#include "jobs/order.h"
#include "jobs/request.h"
#include "store/store.h"

/* Opens and maps them, as the order's user, and has the store keep them until the order ends. Fails
 * with "unknown_file". request_free closes them. */
bool file_fills_open(struct store *store, const struct order *order, struct request *request,
                     struct error *error);

/* For the wishes that were opened, not for their copies. */
void file_fills_close(struct wishes *wishes);
