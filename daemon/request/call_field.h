/* A request's `call`. */
#pragma once

#include "request/request.h"

enum {
    MAX_CALL_BYTES = 4096
};

/* Once the parameters are known: reads the text into the request's call, and adds its buffers to
 * the requested state. Fails with "invalid_field". */
bool call_field_read(struct request *request, const char *text, struct error *error);
