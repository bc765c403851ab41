#include "render/loop_table.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "render/choices.h"
#include "render/listing.h"
#include "render/result.h"
#include "util/figures.h"
#include "util/print.h"

struct cells {
    const char *number, *cycles, *quality, *per_element, *predicted, *stride, *instructions, *name;
};

static void print_row(const json_t *request, const struct cells *cells)
{
    AUTO_BUFFER struct buffer line = {0};
    buffer_printf(&line, "%6s  %19s  %-7s", cells->number, cells->cycles, cells->quality);
    if (json_object_get(request, "elements"))
        buffer_printf(&line, "  %11s", cells->per_element);
    if (json_object_get(request, "predict"))
        buffer_printf(&line, "  %9s", cells->predicted);
    print_line("%s  %6s  %12s  %s", line.data, cells->stride, cells->instructions, cells->name);
    fflush(stdout);
}

void loop_table_begin(const json_t *request, const json_t *choices)
{
    print_row(request, &(struct cells){json_text(json_array_get(choices, 0), "kind", ""), "cycles",
                                       "quality", "per element", "predicted", "stride",
                                       "instructions", "name"});
}

/* The caller frees it. */
static char *format_figure(const json_t *figure, const char *unit)
{
    double value = number_in(figure, "value");
    return json_is_object(figure) ? xasprintf("%.*f%s", decimals_for(value), value, unit)
                                  : xstrdup("-");
}

/* Its name, then whatever must be known to read its figure. The caller frees it. */
static char *name_with_remarks(const json_t *choice, const json_t *result)
{
    AUTO_FREE char *name = name_choice(choice);
    AUTO_BUFFER struct buffer text = {0};
    buffer_printf(&text, "%s", name);
    if (number_in(choice, "first_line"))
        buffer_printf(&text, "%sline %.0f", *name ? ", " : "", number_in(choice, "first_line"));
    if (json_is_true(json_object_get(choice, "main")))
        buffer_printf(&text, " (main)");
    if (count_skipped(result))
        buffer_printf(&text, "; %zu never ran", count_skipped(result));
    if (json_array_size(json_object_get(result, "modes")))
        buffer_printf(&text, "; %zu modes", json_array_size(json_object_get(result, "modes")));
    AUTO_FREE char *warnings = joined(json_object_get(result, "warnings"), "code", ", ");
    if (*warnings)
        buffer_printf(&text, "; %s", warnings);
    return xstrdup(buffer_text(&text));
}

void loop_table_add(const json_t *request, const json_t *choice, const json_t *job)
{
    const json_t *result = json_object_get(job, "result");
    AUTO_FREE char *number = xasprintf("%.0f", number_in(choice, "number"));
    AUTO_FREE char *cycles = format_figure(json_object_get(result, "cycles"), unit_words(result));
    AUTO_FREE char *per_element = format_figure(json_object_get(result, "cycles_per_element"), "");
    AUTO_FREE char *predicted =
        format_figure(json_object_get(json_object_get(result, "prediction"), "cycles"), "");
    AUTO_FREE char *stride = xasprintf("%.0f", number_in(result, "stride"));
    AUTO_FREE char *instructions = xasprintf("%.0f", number_in(choice, "instructions"));
    AUTO_FREE char *name = name_with_remarks(choice, result);
    print_row(request,
              &(struct cells){number, cycles,
                              json_text(result, "quality", json_text(job, "state", "")),
                              per_element, predicted, number_in(result, "stride") ? stride : "-",
                              instructions, name});
}

void loop_table_end(const json_t *choices, const json_t *jobs)
{
    const json_t *measured = NULL;
    bool has_skipped = false;
    for (size_t i = 0; i < json_array_size(jobs); i++) {
        const json_t *result = json_object_get(json_array_get(jobs, i), "result");
        measured = result ? result : measured;
        has_skipped |= count_skipped(result) > 0;
    }
    if (!measured)
        return;
    print_blank();
    print_line("A stride is in bytes per iteration. --%s N shows one in full%s.",
               json_text(json_array_get(choices, 0), "kind", ""),
               has_skipped ? ", and how to give other data to code that never ran" : "");
    if (json_object_get(measured, "host"))
        print_origin(measured);
}
