#include "render/comparison_text.h"

#include "base/memory.h"
#include "render/call_text.h"
#include "render/choices.h"
#include "render/result.h"
#include "util/figures.h"
#include "util/print.h"

const char *ratio_words(const json_t *result)
{
    bool a = is_upper_bound(json_object_get(result, "a"));
    bool b = is_upper_bound(json_object_get(result, "b"));
    if (json_is_null(json_object_get(result, "per")) || (a && b))
        return NULL;
    return a ? "at least " : b ? "at most " : "";
}

const char *work_words(const json_t *result)
{
    const char *own = unit_words(json_object_get(result, "a"));
    return has_text(result, "per", "element") ? " per element"
           : has_text(result, "per", "byte")  ? " per byte"
           : *own                             ? own
                                              : " per pass";
}

static void print_ratio(const json_t *result)
{
    const json_t *ratio = json_object_get(result, "ratio");
    double value = number_in(ratio, "value");
    int decimals = value < 0.02 ? 5 : 3;
    if (ratio_words(result))
        print_line("B/A  %s%.*f%s, %s  (%.*f to %.*f)", ratio_words(result), decimals, value,
                   work_words(result), json_text(result, "quality", ""), decimals,
                   number_in(ratio, "low"), decimals, number_in(ratio, "high"));
}

static void print_verdict(const json_t *result)
{
    double ratio = number_in(json_object_get(result, "ratio"), "value");
    const char *work = work_words(result), *words = ratio_words(result);
    const char *bound = words && *words ? "at least " : "";
    if (json_is_object(json_object_get(result, "no_verdict")))
        print_line("No verdict: %s.",
                   json_text(json_object_get(result, "no_verdict"), "detail", ""));
    else if (has_text(result, "verdict", "a_faster"))
        print_line("B is slower: it takes %s%.1f%% more time%s than A.", bound, 100 * (ratio - 1),
                   work);
    else if (has_text(result, "verdict", "b_faster") && ratio > 0 && ratio <= 0.5)
        print_line(
            "B is faster: it takes %s%.1f%% less time%s than A, so it is %s%.1f times as fast.",
            bound, 100 * (1 - ratio), work, bound, 1 / ratio);
    else if (has_text(result, "verdict", "b_faster"))
        print_line("B is faster: it takes %s%.1f%% less time%s than A.", bound, 100 * (1 - ratio),
                   work);
    else if (has_text(result, "verdict", "same"))
        print_line("No difference was found in the time%s.", work);
    else
        print_line("The result is too noisy to tell; try again, or raise --budget-ms.");
}

static void print_side(const json_t *side, const char *prefix)
{
    print_cycles(side, prefix);
    if (json_is_object(json_object_get(side, "region"))) {
        AUTO_FREE char *region = describe_choice(json_object_get(side, "region"));
        print_line("     %s", region);
    }
    print_details(side, "     ");
}

void print_comparison(const json_t *result)
{
    print_side(json_object_get(result, "a"), "A    ");
    print_side(json_object_get(result, "b"), "B    ");
    print_ratio(result);
    print_blank();
    print_verdict(result);
    print_mismatches(result);
    if (has_text(json_object_get(result, "no_verdict"), "code", "unknown_work"))
        print_line("For example, --elements 1 --elements 8 says that A handles 1 element and B 8.");
    print_changes_and_warnings(json_object_get(result, "a"), "A: ");
    print_changes_and_warnings(json_object_get(result, "b"), "B: ");
    print_origin(result);
}
