/* libFuzzer target for a request's fields, with its registers and memory. */
#include "request/request.h"
#include "state_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_JSON json_t *document = json_loadb((const char *)data, size, 0, NULL);
    if (!document)
        return 0;
    struct request request;
    struct error error = {0};
    bool compares = json_object_get(document, "a");
    if (!(compares ? request_read_comparison : request_read)(&request, document, &error))
        require_explained(&error);
    else
        check_requested_state(compares ? &request.sides[1].requested : &request.requested);
    request_free(&request);
    return 0;
}
