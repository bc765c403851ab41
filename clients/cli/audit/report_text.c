/* An audit in the terminal. */
#include <string.h>

#include "audit/report.h"
#include "base/memory.h"
#include "base/text.h"
#include "table/rows.h"
#include "util/print.h"

enum {
    SHOWN_OF_CLUSTER = 3,
    LONGEST_SUBJECT = 100,
};

/* Takes the line over. */
static void write_line(FILE *file, char *taken)
{
    AUTO_FREE char *line = taken;
    text_make_printable(line);
    fprintf(file, "%s\n", line);
}

/* The caller frees it. */
static char *spell(const json_t *finding, const char *side)
{
    double value = finding_value(finding, side);
    return xasprintf("%s %s%.*f", side, is_upper_bound(json_object_get(finding, side)) ? "<=" : "",
                     decimals_for(value), value);
}

static void write_heading(FILE *file, const json_t *first, size_t size)
{
    bool is_block = json_text(first, "hex", NULL);
    write_line(file, xasprintf("%.0f. %s of %zu %s%s%s%s", number_in(first, "cluster"),
                               json_text(first, "figure", ""), size, is_block ? "block" : "form",
                               size == 1 ? "" : "s", is_block ? ": the model is " : "",
                               is_block ? json_text(first, "note", "") : ""));
}

static void write_finding(FILE *file, const json_t *finding)
{
    AUTO_FREE char *measured = spell(finding, "measured"), *predicted = spell(finding, "predicted");
    const char *subject = json_text(finding, "subject", "");
    const char *pairs = json_text(finding, "pairs", "");
    const char *note = json_text(finding, "hex", NULL) ? "" : json_text(finding, "note", "");
    write_line(file, xasprintf("   %s  %s, %s%s%s  %.*s%s%s%s", json_text(finding, "opcode", ""),
                               measured, predicted, *pairs ? " for " : "", pairs, LONGEST_SUBJECT,
                               subject, strlen(subject) > LONGEST_SUBJECT ? "..." : "",
                               *note ? "  " : "", note));
    write_line(file, xasprintf("     %s", json_text(finding, "command", "")));
}

static size_t end_of_cluster(const json_t *rows, size_t start)
{
    size_t end = start;
    while (number_in(json_array_get(rows, end), "cluster") ==
               number_in(json_array_get(rows, start), "cluster") &&
           end < json_array_size(rows))
        end++;
    return end;
}

void audit_report_write_text(FILE *file, const struct view *view)
{
    size_t limit = view->text_limit, count = json_array_size(view->rows), start = 0, written = 0;
    for (size_t clusters = 0; start < count && (!limit || clusters < limit); clusters++) {
        size_t size = end_of_cluster(view->rows, start) - start;
        size_t shown = limit && size > SHOWN_OF_CLUSTER ? SHOWN_OF_CLUSTER : size;
        write_heading(file, json_array_get(view->rows, start), size);
        for (size_t i = 0; i < shown; i++)
            write_finding(file, json_array_get(view->rows, start + i));
        fputc('\n', file);
        start += size;
        written += shown;
    }
    if (written < count)
        fprintf(file, "These are the worst %zu; for all, add --limit 0 or -o FILE.html\n", written);
    for (size_t i = 0; i < json_array_size(view->summary); i++)
        write_line(file, xasprintf("%s", json_string_value(json_array_get(view->summary, i))));
}
