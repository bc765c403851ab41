/* libFuzzer target for llvm-exegesis's annotations and llvm-mca's markers. */
#include "snippet/annotations.h"
#include "state_checks.h"

static void require_placed(const struct error *error, const struct source_text *source)
{
    require_explained(error);
    REQUIRE(error->line >= 1 && error->line <= source->line_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_FREE char *text = xstrndup((const char *)data, size);
    AUTO_SOURCE struct source_text source = source_text_read(text);
    struct error error = {0};
    struct requested_state requested = {0};
    if (annotations_read(&source, &requested, &error))
        check_requested_state(&requested);
    else
        require_placed(&error, &source);
    requested_state_free(&requested);

    struct markers markers = {0};
    if (!markers_read(&source, &markers, &error))
        require_placed(&error, &source);
    for (size_t i = 0; i < markers.count; i++)
        REQUIRE(markers.items[i].first_line <= markers.items[i].last_line);
    markers_free(&markers);
    return 0;
}
