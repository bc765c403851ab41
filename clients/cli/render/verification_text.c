#include "render/verification_text.h"

#include <string.h>

#include "base/memory.h"
#include "util/print.h"

size_t verification_count(const json_t *result, const char *verdict)
{
    size_t count = 0, i;
    json_t *finding;
    json_array_foreach (json_object_get(result, "findings"), i, finding)
        count += strcmp(json_text(finding, "verdict", ""), verdict) == 0;
    return count;
}

void print_verification(const json_t *result)
{
    AUTO_JSON json_t *wrong = json_object();
    size_t i, uncounted = verification_count(result, "uncounted");
    json_t *finding;
    json_array_foreach (json_object_get(result, "findings"), i, finding) {
        const char *verdict = json_text(finding, "verdict", ""),
                   *counter = json_text(finding, "counter", "");
        if (strcmp(verdict, "uncounted") != 0)
            print_line("%-9s  %-18s %s", verdict, counter, json_text(finding, "detail", ""));
        if (strcmp(verdict, "wrong") == 0)
            json_object_set(wrong, counter, finding);
    }
    const char *counter;
    json_object_foreach (wrong, counter, finding)
        print_line("%s in mapping %s does not count what it claims.", counter,
                   json_text(finding, "mapping", ""));
    if (uncounted)
        print_line("%zu checks need a PMU, which this daemon cannot use, and were skipped.",
                   uncounted);
    else if (!json_object_size(wrong))
        print_line("No counter was found wrong.");
}

char *summarise_verification(const json_t *result)
{
    size_t checks = json_array_size(json_object_get(result, "findings"));
    size_t wrong = verification_count(result, "wrong");
    size_t uncounted = verification_count(result, "uncounted");
    if (uncounted && !wrong)
        return xasprintf("%zu of %zu checks uncounted", uncounted, checks);
    return xasprintf("%zu of %zu checks wrong", wrong, checks);
}
