#include "render/call_text.h"

#include "render/listing.h"
#include "util/figures.h"
#include "util/print.h"

bool print_hottest_loop(const json_t *result, bool whole_listing)
{
    const json_t *loop = json_object_get(result, "hottest_loop");
    if (!json_is_object(loop))
        return false;
    if (whole_listing && json_array_size(json_object_get(result, "listing"))) {
        print_listing(result, true);
        print_blank();
    }
    print_line("hottest loop, in %s, with about %.0f%% of the time:",
               json_text(loop, "function", ""), 5 * round(20 * number_in(loop, "share")));
    print_listing(loop, whole_listing);
    print_blank();
    return true;
}

static void print_returned(const json_t *result, const char *prefix)
{
    const json_t *returned = json_object_get(result, "returned");
    const char *value = json_text(returned, "value", NULL);
    if (value)
        print_line("%sreturned: %s", prefix, value);
    else if (!json_is_true(json_object_get(json_object_get(result, "call"), "has_signature")))
        print_line("%sreturned: %s in the integer register, %s in the floating-point one", prefix,
                   json_text(returned, "integer", ""), json_text(returned, "floating_point", ""));
}

void print_call_details(const json_t *result, const char *prefix)
{
    const json_t *call = json_object_get(result, "call");
    if (!call)
        return;
    double ns = number_in(json_object_get(result, "nanoseconds"), "value");
    print_line("%s%.*f ns per call, at %.2f GHz", prefix, decimals_for(ns), ns,
               number_in(json_object_get(result, "sampling"), "core_ghz"));
    const json_t *same = json_object_get(call, "cycles_on_same_data");
    if (json_is_object(same))
        print_line(
            "%sfresh data: each call got new values; on the same ones again it takes %.*f cycles",
            prefix, decimals_for(number_in(same, "value")), number_in(same, "value"));
    print_returned(result, prefix);
}

void print_mismatches(const json_t *comparison)
{
    const json_t *mismatches = json_object_get(comparison, "mismatches");
    for (size_t i = 0; i < json_array_size(mismatches); i++)
        print_line("mismatch: %s", json_text(json_array_get(mismatches, i), "detail", ""));
    if (json_is_array(mismatches) && !json_array_size(mismatches))
        print_line("No difference was found in what they return and write.");
}
